// What every script of a running game reads from its page, and the events by which they hear of each other.

export const CARD = "#play button[data-card]";
export const play = byId("play");

/** @param {string} id An element that the page of a running game always has. */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
export const all = (selector, root = document) => Array.from(root.querySelectorAll(selector));

/** @type {(event: Event, selector: string) => HTMLElement | null} */
export const targetOf = (event, selector) => /** @type {Element} */ (event.target).closest(selector);

/** @param {HTMLElement} card */
export const codeOf = (card) => card.dataset.card ?? "";

/** @param {string} [text] */
export const wordsOf = (text) => (text ? text.split(" ") : []);

/** The server's last word on the game. It has a `turn` only while the cards are face up. */
export const state = () => document.getElementById("state")?.dataset ?? {};

/**
 * @typedef {object} Events What each event on #play carries. docs/developers/claims.md says when each comes.
 * @property {null} pick
 * @property {{codes: string[], turn: number}} find
 * @property {{codes: string[], faults: number[]}} miss
 * @property {import("./forecast.js").Position} draw
 * @property {null} drawn
 * @property {null} answered
 * @property {null} ended
 * @property {{finds: number}} progress
 * @property {{read: () => number, isRunning: boolean}} tick
 */

/** @type {<Type extends keyof Events>(type: Type, detail?: Events[Type]) => void} */
export function announce(type, detail) {
  play.dispatchEvent(new CustomEvent(type, { detail }));
}

/** @type {<Type extends keyof Events>(type: Type, listener: (detail: Events[Type]) => void) => void} */
export const on = (type, listener) =>
  play.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
