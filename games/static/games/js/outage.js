// Tells the player what a lost connection means for the game: while it lasts, and beside the result.

import { showNotice } from "./answers.js";
import { format } from "./clock.js";
import { byId } from "./page.js";

// A shorter gap is no more than a retry or a reload.
const LEAST_OUTAGE_S = 2;
const words = document.body.dataset;

/**
 * @param {import("./forecast.js").Position | null} confirmed The server's position, if the cards are face up.
 * @param {number} finds Those that the player has made, answered or not.
 * @param {boolean} isTimeUp
 */
export function explainOutage(confirmed, finds, isTimeUp) {
  const { max, dataset } = /** @type {HTMLProgressElement} */ (byId("progress"));
  if (!confirmed) showNotice(words.picksKept);
  else if ("timed" in dataset) showNotice(isTimeUp ? words.timeUp : words.picksAtRisk);
  else {
    const isSolved = finds >= max || (finds > confirmed.turn && confirmed.nextFind === "ends-game");
    showNotice(`${isSolved ? words.solved : words.picksKept} ${byId("clock").hidden ? "" : words.clockRuns}`.trim());
  }
}

/**
 * Fills in the notes that _ending.html leaves for what only the page knows.
 * @type {(outageMs: number, finds: number) => void}
 */
export function reportOutage(outageMs, finds) {
  const seconds = Math.floor(outageMs / 1000);
  const late = finds - Number(byId("too-late").dataset.counted);
  if (seconds >= LEAST_OUTAGE_S) fill("outage", "words", format(seconds));
  if (late > 0) fill("too-late", late > 1 ? "many" : "one", late);
}

/** @type {(id: string, sentence: string, value: string | number) => void} */
function fill(id, sentence, value) {
  const note = document.getElementById(id);
  if (!note) return;
  note.textContent = String(note.dataset[sentence]).replace(/{\w+}/, String(value));
  note.hidden = false;
}
