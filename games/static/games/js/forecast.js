// Works out what the server will make of the claims that it has not answered yet.

import { countClaims, faultsOf, place } from "./rules.js";

/**
 * @typedef {object} Position The game after some finds, with each card as its code.
 * @property {number} turn How many finds there have been.
 * @property {number} firstTurn The turn at which this board was laid whole.
 * @property {string[]} cards The board, in slot order. A slot that waits for its card has "".
 * @property {string[]} links A chain's previous claim.
 * @property {string[]} given The cards that are in every claim without a pick.
 * @property {string[]} found The name of each set that was found on this board, where its cards stay.
 * @property {string} nextFind What the next find does: "keeps-board", "replaces-board" or "ends-game".
 * @property {Ahead} [ahead] Only the server's own position has this.
 *
 * @typedef {object} Ahead What the next find deals.
 * @property {string[]} cards
 * @property {string[]} given
 * @property {number} least The fewest cards that its board can have.
 * @property {number[]} order If the cards then move: for each slot, the slot that its card comes from.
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
    else if (rest.links.length)
      shown = { ...rest, cards: shown.cards.map((card) => (codes.includes(card) ? "" : card)) };
    else {
      waiting.push(...codes);
      if (mode.foundCards === "stay") shown = { ...shown, found: [...shown.found, nameOf(codes)] };
    }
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
function without(codes, position, { size, foundCards }) {
  const { cards, links, found, nextFind } = position;
  const rest = { ...position, turn: position.turn + 1, ahead: undefined };
  // `nextFind` speaks of the server's next find only, and this may be a later one.
  const isLast =
    nextFind !== "keeps-board" || (foundCards === "stay" && found.length + 1 === countClaims(cards, [], size));
  if (isLast) return { ...rest, firstTurn: rest.turn, cards: [], links: [], given: [], found: [] };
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
  if (foundCards === "stay" && rest.cards.length) return rest;
  if (!ahead) return null;
  if (nextFind === "replaces-board") return { ...rest, cards: ahead.cards, given: ahead.given };
  const cards = place(before, codes, ahead.cards);
  // More cards may yet be dealt. They only go last on a full board. They would belong in the holes of one that
  // shrank, and would change the order of one that moves.
  const isAtStake = cards.length < before.length || ahead.order.length > 0;
  if (isAtStake && (cards.length < ahead.least || !countClaims(cards, rest.links, size))) return null;
  return { ...rest, cards: ahead.order.length ? ahead.order.map((slot) => cards[slot]) : cards };
}
