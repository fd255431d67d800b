// The rules that the page needs to show a claim's outcome at once. A card is its code, as in "0121".
// They mirror `games/engine`, and tests/browser/test_rules.py holds the two together.

const FEATURES = [0, 1, 2, 3];
const ULTRA_SIZE = 4;
// A claim in a chain takes this many cards from the board, and the rest from the previous claim.
const FROM_THE_BOARD = 2;

/** @type {(a: string, b: string) => string} */
export const thirdOf = (a, b) => FEATURES.map((feature) => (6 - Number(a[feature]) - Number(b[feature])) % 3).join("");
/** @type {(a: string, b: string) => number[]} */
const differences = (a, b) => FEATURES.filter((feature) => a[feature] !== b[feature]);

/**
 * The features that keep `codes` from being a legal claim, or null if they are one.
 * `links` is a chain's previous claim. A broken chain is the fault of no feature.
 * @param {string[]} codes
 * @param {string[]} links
 */
export function faultsOf(codes, links = []) {
  if (links.length && codes.filter((code) => !links.includes(code)).length !== FROM_THE_BOARD) return [];
  const faults = codes.length < ULTRA_SIZE ? clashes(codes) : pairFaults(pairsOf(codes));
  return faults.length ? faults : null;
}

/** @type {(three: string[]) => number[]} */
const clashes = ([a, b, c]) => differences(thirdOf(a, b), c);

/**
 * Two pairs must need the same third card, and three pairs must need a set.
 * @param {string[][]} pairs
 */
function pairFaults(pairs) {
  const thirds = pairs.map(([a, b]) => thirdOf(a, b));
  return thirds.length === 2 ? differences(thirds[0], thirds[1]) : clashes(thirds);
}

/**
 * Four cards in the pairs whose third cards are most alike. Six fare the same in any pairs, so they stay as picked.
 * @param {string[]} codes
 */
export function pairsOf(codes) {
  const inTwos = (/** @type {string[]} */ cards) =>
    cards.flatMap((card, at) => (at % 2 ? [[cards[at - 1], card]] : []));
  if (codes.length > ULTRA_SIZE) return inTwos(codes);
  const [a, b, c, d] = [...codes].sort();
  return [inTwos([a, b, c, d]), inTwos([a, c, b, d]), inTwos([a, d, b, c])].reduce((closest, pairs) =>
    pairFaults(pairs).length < pairFaults(closest).length ? pairs : closest,
  );
}

/**
 * How many legal claims of `size` cards there are among these cards, or among them and the `links`.
 * @type {(cards: string[], links: string[], size: number) => number}
 */
export function countClaims(cards, links, size) {
  /** @type {(chosen: string[], rest: string[]) => number} */
  const count = (chosen, rest) =>
    chosen.length === size
      ? Number(!faultsOf(chosen, links))
      : rest.reduce((sum, card, index) => sum + count([...chosen, card], rest.slice(index + 1)), 0);
  return count([], [...links, ...cards]);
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
