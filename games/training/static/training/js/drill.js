// Keeps a drill moving: it asks for the set after a stall, and takes a set that has been shown.

import { on, play, targetOf } from "../../games/js/page.js";
import { claim, hints, send, shown } from "../../games/js/play.js";

const STALL_MS = 30_000;
const THIRD_CARD_STALL_MS = 15_000;
const READING_MS = 6000;
// Someone who moves the focus by key may be listening to a screen reader, which takes longer.
const LISTENING_MS = 20_000;
const TICK_MS = 250;
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 30;

const isLive = () => play.isConnected && Boolean(shown);
const isSetShown = () => isLive() && hints().length > 0;
const hasGivenCards = () => Boolean(shown?.given.length);

let countdown = 0;
let timedBoard = "";
let isUnattended = false;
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
  const board = `${shown?.turn} ${isLive() && hints()}`;
  if (board === timedBoard) return;
  timedBoard = board;
  clearInterval(countdown);
  if (isSetShown()) countDown(play.querySelector(":focus-visible") ? LISTENING_MS : READING_MS, moveOn);
  else if (isLive()) countDown(hasGivenCards() ? THIRD_CARD_STALL_MS : STALL_MS, onStall);
}

/** A second stall with no sign of life between means that the player has walked away. */
function onStall() {
  send(isUnattended ? "pause" : "hint");
  isUnattended = true;
}

function moveOn() {
  if (isSetShown()) claim(hints());
}

for (const type of ["pointerdown", "pointermove", "keydown", "click"]) {
  document.addEventListener(type, () => {
    isUnattended = false;
  });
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
play.addEventListener("click", (event) => targetOf(event, "#next-board") && moveOn());

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.repeat || event.ctrlKey || event.metaKey || !isSetShown()) return;
  if (targetOf(event, "a, dialog, [data-move]:not([data-move=hint])")) return;
  event.preventDefault();
  moveOn();
});

on("drawn", follow);
on("answered", follow);
follow();
