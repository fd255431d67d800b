// The rules that the page needs to show a claim's outcome at once. A card is its code, as in "0121".
// They mirror `games/engine`, and tests/browser/test_rules.py holds the two together.

const FEATURES = [0, 1, 2, 3];
const ULTRA_SIZE = 4;

/** @type {(a: string, b: string) => string} */
const thirdOf = (a, b) => FEATURES.map((feature) => (6 - Number(a[feature]) - Number(b[feature])) % 3).join("");
/** @type {(a: string, b: string) => number[]} */
const differences = (a, b) => FEATURES.filter((feature) => a[feature] !== b[feature]);

/**
 * The features that keep `codes` from being a legal claim, or null if they are one.
 * `links` is Chain's previous set. A broken chain is the fault of no feature.
 * @param {string[]} codes
 * @param {string[]} links
 */
export function faultsOf(codes, links = []) {
  if (links.length && codes.filter((code) => links.includes(code)).length !== 1) return [];
  const [a, b, c] = codes;
  const faults = codes.length === ULTRA_SIZE ? ultraFaults(codes) : differences(thirdOf(a, b), c);
  return faults.length ? faults : null;
}

/**
 * Where the third cards differ, in the pairing whose third cards are most alike.
 * @param {string[]} codes
 */
function ultraFaults(codes) {
  const [a, b, c, d] = [...codes].sort();
  return [
    differences(thirdOf(a, b), thirdOf(c, d)),
    differences(thirdOf(a, c), thirdOf(b, d)),
    differences(thirdOf(a, d), thirdOf(b, c)),
  ].reduce((closest, faults) => (faults.length < closest.length ? faults : closest));
}

/**
 * Whether `size` of these cards, or of them and the `links`, make a legal claim.
 * @type {(cards: string[], links: string[], size: number) => boolean}
 */
export function hasClaim(cards, links, size) {
  /** @type {(chosen: string[], rest: string[]) => boolean} */
  const completes = (chosen, rest) =>
    chosen.length === size
      ? !faultsOf(chosen, links)
      : rest.some((card, index) => completes([...chosen, card], rest.slice(index + 1)));
  return completes([], [...links, ...cards]);
}

/**
 * The board after `taken` cards leave it and `dealt` ones arrive. New cards fill the emptied slots and then
 * go last. If the board shrinks, only the cards in the slots that disappear move, into the holes.
 * @type {(board: string[], taken: string[], dealt: string[]) => string[]}
 */
export function place(board, taken, dealt) {
  const stays = (/** @type {string} */ card) => !taken.includes(card);
  const size = board.filter(stays).length + dealt.length;
  const fillers = [...dealt, ...board.slice(size).filter(stays)];
  return [...board.slice(0, size).map((card) => (stays(card) ? card : String(fillers.shift()))), ...fillers];
}
