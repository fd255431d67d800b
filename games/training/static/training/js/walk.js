// Shows the walk to a set, which a hint's message brings, one step at a time. drill.js sets its pace.

import { all, byId, state, wordsOf } from "../../games/js/page.js";
import { clearPicks } from "../../games/js/picking.js";
import { shown } from "../../games/js/play.js";
import { highlight } from "../../games/js/table.js";

const message = byId("message");

/** @type {HTMLElement | undefined} */
let panel;
/** @type {HTMLElement[]} */
let steps = [];
let turn = -1;
let index = 0;

export const isUnderWay = () => shown?.turn === turn;
export const hasMore = () => isUnderWay() && index < steps.length - 1;
/** Whether other news, such as a miss, has taken the walk's place in the message. */
export const isInterrupted = () => isUnderWay() && !panel?.isConnected;
/** It changes whenever the player has something new to read. */
export const place = () => (isUnderWay() ? `${index} ${isInterrupted()}` : "");

/** Takes up a walk that has just come, and keeps the cards in line with the step. A pause keeps the place. */
export function follow() {
  const arrived = /** @type {HTMLTemplateElement | null} */ (message.querySelector("#walk template"));
  if (arrived) {
    panel = byId("walk");
    steps = all(".step", arrived.content);
    arrived.remove();
    if (turn !== Number(state().turn)) begin();
    show();
  }
  highlightStep();
}

function begin() {
  [turn, index] = [Number(state().turn), 0];
  clearPicks();
}

/** After the last step comes the first again. */
export function next() {
  index = (index + 1) % steps.length;
  show();
}

/** The panel's button stays, and so keeps the focus. */
export function show() {
  if (!panel) return;
  panel.querySelector(".step")?.replaceWith(steps[index].cloneNode(true));
  if (!panel.isConnected) message.replaceChildren(panel);
  highlightStep();
}

function highlightStep() {
  const step = isUnderWay() ? steps[index].dataset : {};
  highlight(wordsOf(step.look), wordsOf(step.marked));
}
