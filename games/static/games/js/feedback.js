// Answers the player with pictures, sound, motion and the progress bar. It follows the events on #play.

import { clearNote, showFind, showMiss } from "./note.js";
import { all, announce, byId, CARD, codeOf, on, play, state } from "./page.js";

// A tune is a list of notes in hertz.
const TUNES = { pick: [520], find: [660, 880], miss: [196, 165], end: [523, 659, 784, 1047] };
const NOTE_S = 0.07;

const message = byId("message");
const bar = /** @type {HTMLProgressElement} */ (byId("progress"));
const isTimed = "timed" in bar.dataset;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {AudioContext | undefined} */
let audio;
let finds = Number(bar.dataset.finds);
let lookedMs = Number(bar.dataset.looked);
/** @type {number | null} */
let lookingSince = null;

/** @param {keyof TUNES} name */
export function playSound(name) {
  if (!("sound" in play.dataset)) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [index, frequency] of TUNES[name].entries()) {
    const start = audio.currentTime + index * NOTE_S;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.12, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + NOTE_S * 1.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + NOTE_S * 1.5);
  }
}

// A card is picked on touch, but a browser allows sound only once the finger lifts.
for (const type of ["pointerup", "touchend"]) addEventListener(type, () => audio?.resume());

/** How long the find under way has taken. Like a stored find time, this leaves out pauses and penalties. */
function findMs() {
  return lookedMs + (lookingSince === null ? 0 : Date.now() - lookingSince);
}

/** @param {number} count */
function setFinds(count) {
  [finds, lookedMs] = [count, 0];
  lookingSince &&= Date.now();
  if (!isTimed) bar.value = finds;
  announce("progress", { finds });
}

/**
 * The cards of a miss stay marked until the next pick, to be read beside the reason.
 * @param {string[]} codes
 */
function markMiss(codes) {
  for (const card of all(CARD)) card.toggleAttribute("data-missed", codes.includes(codeOf(card)));
}

on("pick", () => {
  markMiss([]);
  playSound("pick");
});

on("find", ({ codes, turn }) => {
  markMiss([]);
  // A slow reply would leave the last miss's sentence to follow the find's picture.
  message.querySelector(".miss")?.setAttribute("hidden", "");
  showFind(codes, findMs(), { isStill: reducedMotion.matches });
  setFinds(turn);
  playSound("find");
});

on("miss", ({ codes, faults }) => {
  markMiss(codes);
  showMiss(codes, faults);
  if ("missesAreFree" in play.dataset) return;
  if (!reducedMotion.matches) {
    for (const face of all("[data-missed] .face")) face.animate({ marginLeft: ["0", "-4px", "4px", "0"] }, 180);
  }
  playSound("miss");
});

on("tick", ({ read, isRunning }) => {
  lookedMs = findMs();
  lookingSince = isRunning ? Date.now() : null;
  if (isTimed) bar.value = bar.max - read();
});

// The server may know of finds that this page did not see, such as those of another tab.
on("answered", () => {
  const turn = Number(state().turn);
  if (turn > finds) setFinds(turn);
});

on("ended", () => document.getElementById("result") && playSound("end"));

// Any other news, such as a hint or a pause, needs the note's place.
new MutationObserver(() => {
  if (message.querySelector(".find, .miss")) return;
  clearNote();
  // Without their reason, a miss's marks would pass for the hint. Cards that were only turned up stay up.
  if (!("missesAreFree" in play.dataset)) markMiss([]);
}).observe(message, { childList: true });
