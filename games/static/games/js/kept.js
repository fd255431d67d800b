// Keeps unanswered claims for the next time that their game is open, in any tab.
// Each has a key of its own, so that no tab can overwrite another's.

/** @import { Claim } from "./forecast.js" */

const PREFIX = "tercet-claim:";
// A game ends after a day without a move.
const KEPT_MS = 24 * 60 * 60 * 1000;

let latest = 0;

/** @type {(url: string, claim: Claim) => void} */
export function keep(url, claim) {
  latest = Math.max(Date.now(), latest + 1);
  attempt(() => localStorage.setItem(PREFIX + claim.claim_id, JSON.stringify({ url, claim, at: latest })));
}

/** @param {Claim} claim */
export function forget(claim) {
  attempt(() => localStorage.removeItem(PREFIX + claim.claim_id));
}

/**
 * The claims of the game at `url`, in the order that they were made.
 * @param {string} url
 */
export function keptClaims(url) {
  return entriesOf(url).map((entry) => entry.claim);
}

/** @type {(url: string) => number | undefined} */
export const keptSince = (url) => entriesOf(url)[0]?.at;

/** @param {string} url */
function entriesOf(url) {
  const own = entries().filter((entry) => entry.url === url);
  return own.sort((a, b) => a.at - b.at);
}

export function forgetOldClaims() {
  for (const { claim, at } of entries()) if (Math.abs(Date.now() - at) > KEPT_MS) forget(claim);
}

/** @returns {{url: string, claim: Claim, at: number}[]} */
function entries() {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) ?? [];
  return keys.map((key) => attempt(() => JSON.parse(localStorage[key]))).filter(Boolean);
}

/**
 * Storage may be blocked or full, and the game goes on without it.
 * @type {<Result>(action: () => Result) => Result | undefined}
 */
export function attempt(action) {
  try {
    return action();
  } catch {}
}
