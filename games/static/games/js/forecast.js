// Works out what the server will make of the claims that it has not answered yet.

import { faultsOf, hasClaim, place } from "./rules.js";

/**
 * @typedef {object} Position The game after some finds, with each card as its code.
 * @property {number} turn How many finds there have been.
 * @property {number} firstTurn The turn at which this board was laid whole.
 * @property {string[]} cards The board, in slot order.
 * @property {string[]} links Chain's previous set.
 * @property {string[]} given The cards that are in every claim without a pick.
 * @property {string[]} found The name of each set that was found on this board, where its cards stay.
 * @property {string} nextFind What the next find does: "keeps-board", "replaces-board" or "ends-game".
 * @property {{cards: string[], given: string[], least: number}} [ahead] What the next find deals, and the fewest
 *   cards that its board can have. Only the server's own position has this.
 *
 * @typedef {object} Claim The fields that are posted.
 * @property {string[]} card
 * @property {string} claim_id
 * @property {number | string} [turn] The turn that was on show when it was made.
 *
 * @typedef {object} Mode
 * @property {number} size The cards in a claim.
 * @property {string} foundCards What the cards of a find do: "leave", "stay" or "chain".
 *
 * @typedef {{type: "find", detail: {codes: string[], turn: number}}
 *   | {type: "miss", detail: {codes: string[], faults: number[]}}} Outcome
 */

/**
 * Plays the claims on the server's position, in the order that they are sent. Gives the position to be `shown`, the
 * found cards that are `waiting` on it until the server says what replaces them, and each claim's outcome, which is
 * null if it will change nothing.
 * @type {(confirmed: Position, claims: Claim[], mode: Mode) =>
 *   {shown: Position, waiting: string[], outcomes: (Outcome | null)[]}}
 */
export function forecast(confirmed, claims, mode) {
  let shown = confirmed;
  let known = confirmed;
  /** @type {string[]} */
  const waiting = [];
  /** @type {(claim: Claim) => Outcome | null} */
  const judge = (claim) => {
    const codes = claim.card;
    if (!counts(claim, known, mode)) return null;
    const faults = faultsOf(codes, known.links);
    if (faults) return { type: "miss", detail: { codes, faults } };
    const rest = without(codes, known, mode);
    const next = waiting.length ? null : refilled(rest, codes, known, mode);
    if (next) shown = next;
    else waiting.push(...codes);
    known = next ?? rest;
    return { type: "find", detail: { codes, turn: known.turn } };
  };
  const outcomes = claims.map(judge);
  return { shown, waiting, outcomes };
}

/** @param {string[]} codes */
export const nameOf = (codes) => [...codes].sort().join();

/**
 * A claim counts only on the board that it was made on.
 * @type {(claim: Claim, position: Position) => boolean}
 */
export function isForBoard(claim, { firstTurn, turn }) {
  const madeAt = Number(claim.turn ?? turn);
  return firstTurn <= madeAt && madeAt <= turn;
}

/** @type {(claim: Claim, position: Position, mode: Mode) => boolean} */
function counts(claim, position, { size }) {
  const inPlay = [...position.cards, ...position.links, ...position.given];
  return (
    isForBoard(claim, position) &&
    claim.card.length === size &&
    claim.card.every((code) => inPlay.includes(code)) &&
    !position.found.includes(nameOf(claim.card))
  );
}

/**
 * What is left in play after a find, before any card is dealt.
 * @type {(codes: string[], position: Position, mode: Mode) => Position}
 */
function without(codes, position, { foundCards }) {
  const { cards, links, found, nextFind } = position;
  const rest = { ...position, turn: position.turn + 1, ahead: undefined };
  if (nextFind !== "keeps-board") return { ...rest, firstTurn: rest.turn, cards: [], links: [], given: [], found: [] };
  if (foundCards === "stay") return { ...rest, found: [...found, nameOf(codes)] };
  rest.cards = cards.filter((card) => !codes.includes(card));
  if (foundCards === "chain") {
    const leaving = links.filter((card) => !codes.includes(card));
    const arriving = cards.filter((card) => codes.includes(card));
    rest.links = place(links, leaving, arriving);
  }
  return rest;
}

/**
 * The position after a find, or null if drawing it could mean moving a card back.
 * @type {(rest: Position, codes: string[], before: Position, mode: Mode) => Position | null}
 */
function refilled(rest, codes, { cards: before, nextFind, ahead }, { size, foundCards }) {
  if (nextFind === "keeps-board" && foundCards === "stay") return rest;
  if (!ahead) return null;
  if (nextFind === "replaces-board") return { ...rest, cards: ahead.cards, given: ahead.given };
  const cards = place(before, codes, ahead.cards);
  // More cards may yet be dealt. They only go last on a full board, but would belong in the holes of one that shrank.
  const mayRefill = cards.length < before.length && (cards.length < ahead.least || !hasClaim(cards, rest.links, size));
  return mayRefill ? null : { ...rest, cards };
}
