// Slides each card that changes slots from the old one to the new, so that the eye can follow it.
// Only its picture moves. Its button is in place at once, so a press lands where it aimed.

import { all, codeOf, on } from "./page.js";

const SLIDE_MS = 450;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

const cards = () => all("#board [data-card]");

/** @type {Map<string, {slot: string, box: DOMRect}>} */
let before = new Map();

on("draw", () => {
  before = new Map(cards().map((card) => [codeOf(card), { slot: card.id, box: card.getBoundingClientRect() }]));
});

on("drawn", () => {
  if (reducedMotion.matches) return;
  for (const card of cards()) {
    const was = before.get(codeOf(card));
    if (was && was.slot !== card.id) slide(card, was.box);
  }
  before.clear();
});

/** @type {(card: HTMLElement, from: DOMRect) => void} */
function slide(card, from) {
  const to = card.getBoundingClientRect();
  const picture = /** @type {Element} */ (card.lastElementChild);
  const translate = [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"];
  picture.animate({ translate }, { duration: SLIDE_MS, easing: "ease-in-out", composite: "add" });
  const lifted = { zIndex: 2, backgroundColor: "#fff", borderRadius: "8%", boxShadow: "0 1px 6px rgb(0 0 0 / 35%)" };
  picture.animate([lifted, lifted], SLIDE_MS);
}
