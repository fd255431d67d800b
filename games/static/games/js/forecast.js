// Works out what the server will make of the claims that it has not answered yet.
//
// A position has the `turn`, the board's `cards`, Chain's `links`, a drill's `given` cards and the Daily's `found`
// sets. The server's own position also has the cards `ahead`, or `isLast` if its next find ends the game.

import { faultsOf, hasClaim, place } from "./rules.js";

/**
 * `claims` are in the order that they are sent, and `mode` has the claim's `size`, the cards' `fate` and `isDrill`.
 * Gives the position to be `shown`, the cards of finds that are `held` on it until the server says what replaces
 * them, and the `verdicts`: for each claim a `find` or a `miss`, or nothing if it will change nothing.
 */
export function forecast(confirmed, claims, mode) {
  let shown = confirmed;
  let known = confirmed;
  const held = [];
  const verdicts = claims.map((claim) => {
    const codes = claim.card;
    if (!counts(claim, known, mode)) return null;
    const faults = faultsOf(codes, known.links);
    if (faults) return { type: "miss", detail: { codes, faults } };
    const rest = without(codes, known, mode);
    const next = held.length || known.isLast ? null : refilled(rest, codes, known, mode);
    if (next) shown = next;
    else held.push(...codes);
    known = next ?? rest;
    return { type: "find", detail: { codes, turn: known.turn } };
  });
  return { shown, held, verdicts };
}

const nameOf = (codes) => [...codes].sort().join();

function counts({ card: codes, turn }, position, { size, isDrill }) {
  const inPlay = [...position.cards, ...position.links, ...position.given];
  return (
    codes.length === size &&
    codes.every((code) => inPlay.includes(code)) &&
    !position.found.includes(nameOf(codes)) &&
    !(isDrill && Number(turn) !== position.turn)
  );
}

/** What is left in play after a find, before any card is dealt. */
function without(codes, { turn, cards, links, found, isLast }, { fate, isDrill }) {
  const rest = { turn: turn + 1, cards: [], links: [], given: [], found };
  if (isLast || isDrill) return rest;
  if (fate === "stay") return { ...rest, cards, found: [...found, nameOf(codes)] };
  rest.cards = cards.filter((card) => !codes.includes(card));
  if (fate === "chain") {
    const leaving = links.filter((card) => !codes.includes(card));
    rest.links = place(links, leaving, cards.filter((card) => codes.includes(card)));
  }
  return rest;
}

/** The position after a find, or null if drawing it could mean moving a card back. */
function refilled(rest, codes, { cards: before, ahead }, { size, fate, isDrill }) {
  if (fate === "stay") return rest;
  if (!ahead) return null;
  if (isDrill) return { ...rest, cards: ahead.cards, given: ahead.given };
  const cards = place(before, codes, ahead.cards);
  // More cards may yet be dealt. They only go last on a full board, but would belong in the holes of one that shrank.
  const mayRefill = cards.length < before.length && (cards.length < ahead.least || !hasClaim(cards, rest.links, size));
  return mayRefill ? null : { ...rest, cards };
}
