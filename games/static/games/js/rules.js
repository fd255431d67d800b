// The rules that the page needs to show a claim's outcome at once. A card is its code, as in "0121".
// They mirror `games/engine`, and tests/browser/test_rules.py holds the two together.

const FEATURES = [0, 1, 2, 3];
const ULTRA_SIZE = 4;

const thirdOf = (a, b) => FEATURES.map((feature) => (6 - a[feature] - b[feature]) % 3).join("");
const differences = (a, b) => FEATURES.filter((feature) => a[feature] !== b[feature]);

/**
 * The features that keep `codes` from being a legal claim, or null if they are one.
 * `links` is Chain's previous set. A broken chain is the fault of no feature.
 */
export function faultsOf(codes, links = []) {
  if (links.length && codes.filter((code) => links.includes(code)).length !== 1) return [];
  const [a, b, c] = codes;
  const faults = codes.length === ULTRA_SIZE ? ultraFaults(codes) : differences(thirdOf(a, b), c);
  return faults.length ? faults : null;
}

/** Where the third cards differ, in the pairing whose third cards are most alike. */
function ultraFaults(codes) {
  const [a, b, c, d] = [...codes].sort();
  return [[a, b, c, d], [a, c, b, d], [a, d, b, c]]
    .map(([w, x, y, z]) => differences(thirdOf(w, x), thirdOf(y, z)))
    .reduce((closest, faults) => (faults.length < closest.length ? faults : closest));
}

/** Whether `size` of these cards, or of them and the `links`, make a legal claim. */
export function hasClaim(cards, links, size) {
  const completes = (picked, rest) =>
    picked.length === size
      ? !faultsOf(picked, links)
      : rest.some((card, index) => completes([...picked, card], rest.slice(index + 1)));
  return completes([], [...links, ...cards]);
}

/**
 * The board after `taken` cards leave it and `dealt` ones arrive. New cards fill the emptied slots and then
 * go last. If the board shrinks, only the cards in the slots that disappear move, into the holes.
 */
export function place(board, taken, dealt) {
  const stays = (card) => !taken.includes(card);
  const size = board.filter(stays).length + dealt.length;
  const fillers = [...dealt, ...board.slice(size).filter(stays)];
  return [...board.slice(0, size).map((card) => (stays(card) ? card : fillers.shift())), ...fillers];
}
