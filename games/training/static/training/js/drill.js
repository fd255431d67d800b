// Keeps a drill moving: after a stall it asks for the walk to the set, and leads the player along it.

import { on, play, targetOf } from "../../games/js/page.js";
import { send, shown } from "../../games/js/play.js";
import * as walk from "./walk.js";

const STALL_MS = 30_000;
const THIRD_CARD_STALL_MS = 15_000;
// A step has up to 15 words, and then its cards to look at.
const READING_MS = 9000;
// Someone who moves the focus by key may be listening to a screen reader, which takes longer.
const LISTENING_MS = 20_000;
const TICK_MS = 250;
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 30;

const isLive = () => play.isConnected && Boolean(shown);
const hasGivenCards = () => Boolean(shown?.given.length);

let countdown = 0;
let timedBoard = "";
let isUnattended = false;
/** Whether the walk moves on by itself. */
let isLed = false;
/** @type {PointerEvent | undefined} */
let answeringTap;

/**
 * Leaves out any time behind a dialog or in a hidden tab. Ticks are counted, and no clock is read, so a device that
 * slept does not wake up to a stall.
 * @type {(ms: number, action: () => void) => void}
 */
function countDown(ms, action) {
  let leftMs = ms;
  countdown = setInterval(() => {
    if (!document.hidden && !document.querySelector("dialog[open]")) leftMs -= TICK_MS;
    if (leftMs > 0) return;
    clearInterval(countdown);
    action();
  }, TICK_MS);
}

function follow() {
  walk.follow();
  const board = `${shown?.turn} ${isLive()} ${walk.place()}`;
  if (board === timedBoard) return;
  timedBoard = board;
  clearInterval(countdown);
  if (!isLive()) return;
  const readingMs = play.querySelector(":focus-visible") ? LISTENING_MS : READING_MS;
  if (walk.isInterrupted()) countDown(readingMs, () => stepWith(walk.show));
  else if (isLed && walk.hasMore()) countDown(readingMs, () => stepWith(walk.next));
  else countDown(hasGivenCards() ? THIRD_CARD_STALL_MS : STALL_MS, onStall);
}

/** A second stall with no sign of life between means that the player has walked away. */
function onStall() {
  timedBoard = "";
  isLed = true;
  if (isUnattended) send("pause");
  else if (!walk.isUnderWay()) send("hint");
  else if (walk.hasMore()) walk.next();
  isUnattended = true;
  follow();
}

/** @param {() => void} step */
function stepWith(step) {
  step();
  follow();
}

/**
 * Whoever asks for the walk, or for its next step, sets its pace until they stall.
 * @param {Event} event
 */
function stepByHand(event) {
  isLed = false;
  if (!walk.isUnderWay()) return;
  event.preventDefault();
  event.stopPropagation();
  stepWith(walk.isInterrupted() ? walk.show : walk.next);
}

function noteLife() {
  isUnattended = false;
}

for (const type of ["pointerdown", "pointermove", "keydown", "click"]) {
  document.addEventListener(type, noteLife, { capture: true });
}

/**
 * One tap answers a third-card board, so the second half of a double tap would land on the next board.
 * @param {PointerEvent} event
 */
function dropSecondTap(event) {
  if (event.pointerType === "mouse" || !targetOf(event, "#table")) return;
  const first = answeringTap;
  const isSoon = first && event.timeStamp - first.timeStamp < DOUBLE_TAP_MS;
  if (isSoon && Math.hypot(event.x - first.x, event.y - first.y) < DOUBLE_TAP_PX) event.stopPropagation();
  else answeringTap = hasGivenCards() ? event : undefined;
}

play.addEventListener("pointerdown", dropSecondTap, { capture: true });
play.addEventListener("click", (event) => targetOf(event, "#next-step, [data-move=hint]") && stepByHand(event), {
  capture: true,
});

document.addEventListener("keydown", (event) => {
  const isPlainEnter = event.key === "Enter" && !(event.repeat || event.ctrlKey || event.metaKey);
  if (isPlainEnter && !targetOf(event, "a, button, dialog")) stepByHand(event);
});

on("drawn", follow);
on("answered", follow);
follow();
