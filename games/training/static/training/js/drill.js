// Keeps a drill moving: it asks for the set after a stall, and takes a set that has been shown.

import { Countdown } from "./countdown.js";
import { claim, hints, outbox, shown } from "../../games/js/play.js";

const STALL_MS = 30_000;
const THIRD_CARD_STALL_MS = 15_000;
const READING_MS = 6000;
// Someone who moves the focus by key may be listening to a screen reader, which takes longer.
const LISTENING_MS = 20_000;
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 30;

const play = document.getElementById("play");
const isLive = () => play.isConnected && Boolean(shown);
const isShown = () => isLive() && hints().length > 0;
const countdown = new Countdown({
  isHeld: () => document.hidden || Boolean(document.querySelector("dialog[open]")),
});

let timedBoard;
let isUnattended = false;
let answeringTap;

function follow() {
  const board = `${shown?.turn} ${isLive() && hints()}`;
  if (board === timedBoard) return;
  timedBoard = board;
  if (!isLive()) countdown.stop();
  else if (isShown()) countdown.start(play.querySelector(":focus-visible") ? LISTENING_MS : READING_MS, moveOn);
  else countdown.start(document.getElementById("given") ? THIRD_CARD_STALL_MS : STALL_MS, onStall);
}

/** A second stall with no sign of life between means that the player has walked away. */
function onStall() {
  outbox.push(isUnattended ? "pause" : "hint");
  isUnattended = true;
}

function moveOn() {
  if (isShown()) claim(hints());
}

for (const type of ["pointerdown", "pointermove", "keydown", "click"]) {
  document.addEventListener(type, () => (isUnattended = false));
}

/** One tap answers a third-card board, so the second half of a double tap would land on the next board. */
function dropSecondTap(event) {
  if (event.pointerType === "mouse" || !event.target.closest("#table")) return;
  const first = answeringTap;
  const isSoon = first && event.timeStamp - first.timeStamp < DOUBLE_TAP_MS;
  if (isSoon && Math.hypot(event.x - first.x, event.y - first.y) < DOUBLE_TAP_PX) event.stopPropagation();
  else answeringTap = document.getElementById("given") ? event : undefined;
}

play.addEventListener("pointerdown", dropSecondTap, { capture: true });
play.addEventListener("click", ({ target }) => target.closest("#next-board") && moveOn());

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.repeat || event.ctrlKey || event.metaKey || !isShown()) return;
  if (event.target.closest("a, dialog, [data-move]:not([data-move=hint])")) return;
  event.preventDefault();
  moveOn();
});

for (const type of ["drawn", "answered"]) play.addEventListener(type, follow);
follow();
