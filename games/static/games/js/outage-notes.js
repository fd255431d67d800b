// Says beside a result what a lost connection cost its game. The tab remembers it, so that a reload says it again.

import { format } from "./clock.js";
import { attempt, keptClaims } from "./kept.js";
import { byId } from "./page.js";
import { faultsOf } from "./rules.js";

/** @typedef {{seconds: number, late: number}} Cost How long the server was out of reach, and the finds that it missed. */

// A shorter gap is no more than a retry or a reload.
const LEAST_OUTAGE_S = 2;

const stated = () => byId("too-late").dataset;
const storageKey = () => `tercet-outage:${stated().url}`;

/**
 * For a game that has just ended on this page.
 * @type {(outageMs: number, finds: number) => void}
 */
export function reportOutage(outageMs, finds) {
  const cost = { seconds: Math.floor(outageMs / 1000), late: finds - Number(stated().counted) };
  attempt(() => sessionStorage.setItem(storageKey(), JSON.stringify(cost)));
  tell(cost);
}

/**
 * A game that ended while no page had it open may have left claims unsent. One from an earlier turn lost only its reply.
 * @returns {Cost}
 */
function costOfKeptClaims() {
  const { url = "", counted } = stated();
  const late = keptClaims(url).filter(({ card, turn }) => Number(turn) >= Number(counted) && !faultsOf(card));
  return { seconds: 0, late: late.length };
}

/** @param {Cost} cost */
function tell({ seconds, late }) {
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

// The page of a running game has no notes yet.
if (document.getElementById("too-late")) {
  tell(attempt(() => JSON.parse(sessionStorage[storageKey()])) ?? costOfKeptClaims());
}
