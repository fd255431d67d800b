// Lays the server's drawings of the cards on the table, and touches nothing that is right already.

import { all, announce, byId, CARD, codeOf, play, state, wordsOf } from "./page.js";

/** @import { Position } from "./forecast.js" */

export const table = byId("table");

/**
 * The server's drawing of each card, by its code, and of each group of given cards, by `groupName`.
 * @type {Map<string, HTMLElement>}
 */
const drawings = new Map();

const groupName = (/** @type {string[]} */ codes) => `given ${codes}`;
const givenIn = (/** @type {ParentNode} */ root) => all("[data-given]", root).map((card) => String(card.dataset.given));
const copyOf = (/** @type {HTMLElement} */ element) => document.importNode(element, true);
export const drawingOf = (/** @type {string} */ name) => copyOf(/** @type {HTMLElement} */ (drawings.get(name)));

/**
 * Keeps the drawings that came with the page or with a reply, and gives the position that the server has stated.
 * @param {HTMLElement} arrived
 * @returns {Position | null} Null while the cards are face down.
 */
export function takePosition(arrived) {
  const stated = state();
  if (!stated.turn) return null;
  for (const card of all("[data-card]", arrived)) drawings.set(codeOf(card), copyOf(card));
  for (const group of all("#given", arrived)) drawings.set(groupName(givenIn(group)), copyOf(group));
  const ahead = /** @type {HTMLTemplateElement | null} */ (arrived.querySelector("#ahead"));
  ahead?.remove();
  return {
    turn: Number(stated.turn),
    firstTurn: Number(stated.firstTurn),
    cards: wordsOf(stated.board),
    links: wordsOf(stated.links),
    given: wordsOf(stated.givenCards),
    found: wordsOf(stated.found),
    nextFind: String(stated.nextFind),
    ahead: ahead?.dataset.least ? takeAhead(ahead) : undefined,
  };
}

/**
 * Cards ahead come marked as out of play, and are kept as they will be in play.
 * @param {HTMLTemplateElement} ahead
 */
function takeAhead({ content, dataset }) {
  for (const card of all("[data-ahead]", content)) {
    card.dataset[card.matches("button") ? "card" : "given"] = card.dataset.ahead;
    delete card.dataset.ahead;
  }
  const [cards, given] = [all("button", content), givenIn(content)];
  for (const card of cards) drawings.set(codeOf(card), card);
  for (const group of all("div", content)) drawings.set(groupName(given), group);
  return { cards: cards.map(codeOf), given, least: Number(dataset.least), order: wordsOf(dataset.order).map(Number) };
}

/** @param {Element} felt A whole table from the server, which takes the place of the one on show. */
export function replaceTable(felt) {
  const focused = table.querySelector(":focus")?.id;
  table.replaceChildren(felt);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/**
 * Brings the cards on show into line with a position, and says whether any changed.
 * @param {Position} position
 */
export function draw(position) {
  const { cards, links, given } = position;
  const [board] = all("#board", table);
  // A page that Back has brought out of the cache clears its table while it reloads.
  if (!board) return false;
  announce("draw", position);
  const hadFocus = board.contains(document.activeElement);
  const changes = [
    drawSlots(board, "slot", cards),
    ...all("#chain", table).map((chain) => drawSlots(chain, "link", links)),
    drawGiven(board, given),
  ];
  if (hadFocus && !board.contains(document.activeElement)) all("button", board).at(-1)?.focus();
  return changes.includes(true);
}

/**
 * Dims the cards that are not to be looked at, if any are, and marks the hinted ones.
 * @type {(look: string[], hinted: string[]) => void}
 */
export function highlight(look, hinted) {
  for (const card of all(CARD)) {
    card.classList.toggle("is-dimmed", look.length > 0 && !look.includes(codeOf(card)));
    card.toggleAttribute("data-hinted", hinted.includes(codeOf(card)));
  }
}

/**
 * A slot keeps its button, and so the focus, and the rest of the press that changed its card.
 * @type {(group: HTMLElement, prefix: string, codes: string[]) => boolean}
 */
function drawSlots(group, prefix, codes) {
  const slots = all("button", group);
  if (slots.map(codeOf).join() === codes.join()) return false;
  for (const slot of slots.slice(codes.length)) slot.remove();
  for (const [index, code] of codes.entries()) {
    if (slots[index] && codeOf(slots[index]) === code) continue;
    if (!code) {
      empty(slots[index]);
      continue;
    }
    const drawing = drawingOf(code);
    const slot = slots[index] ?? group.appendChild(drawingOf(code));
    slot.id = `${prefix}-${index}`;
    slot.dataset.card = code;
    slot.removeAttribute("data-missed");
    slot.setAttribute("aria-label", String(drawing.getAttribute("aria-label")));
    slot.replaceChildren(...drawing.children);
  }
  return true;
}

/** @param {HTMLElement} slot */
function empty(slot) {
  for (const name of ["data-card", "data-hinted", "data-missed", "aria-pressed"]) slot.removeAttribute(name);
  slot.setAttribute("aria-label", String(play.dataset.gapName));
  slot.replaceChildren();
}

/** @type {(board: HTMLElement, codes: string[]) => boolean} */
function drawGiven(board, codes) {
  if (givenIn(table).join() === codes.join()) return false;
  table.querySelector("#given")?.remove();
  if (codes.length) board.before(Object.assign(drawingOf(groupName(codes)), { id: "given" }));
  return true;
}
