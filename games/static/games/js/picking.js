// Picks cards by pointer, and remembers the picks by code, so that no reply can clear them.

import { all, CARD, codeOf, targetOf } from "./page.js";

// The click of a tap may come a little after its release, or never.
const CLICK_FOLLOWS_MS = 1000;

/** @type {Set<string>} */
export const picked = new Set();

/** Marks the picked cards, and forgets those that have left the table. */
export function markPicks() {
  const cards = all(CARD);
  for (const code of picked) if (!cards.map(codeOf).includes(code)) picked.delete(code);
  for (const card of cards) card.setAttribute("aria-pressed", String(picked.has(codeOf(card))));
}

export function clearPicks() {
  picked.clear();
  markPicks();
}

/**
 * A card is picked on press. What follows a press (a slide, a release, a click) does nothing.
 * @type {(table: HTMLElement, pick: (card: HTMLElement) => void, isOnePickAClaim: () => boolean) => void}
 */
export function listenToPointer(table, pick, isOnePickAClaim) {
  let awaitsCount = false;
  table.addEventListener("pointerdown", (event) => {
    const card = targetOf(event, CARD);
    awaitsCount = event.pointerType === "mouse" && isOnePickAClaim();
    if (card && event.button === 0 && !awaitsCount) pick(card);
  });

  // Where one pick is a claim, a double click would answer the next board too. Only this event counts clicks.
  table.addEventListener("mousedown", (event) => {
    const card = targetOf(event, CARD);
    if (card && event.button === 0 && awaitsCount && event.detail <= 1) pick(card);
    awaitsCount = false;
    // The middle button would start Firefox's autoscroll, which swallows the next press.
    if (event.button === 1) event.preventDefault();
  });

  // Enter, Space and some screen readers click with no pointer. Only the lack of a release tells them apart.
  let releasedAt = -Infinity;
  addEventListener("pointerup", (event) => {
    if (event.button === 0) releasedAt = event.timeStamp;
  });
  addEventListener("keydown", () => {
    releasedAt = -Infinity;
  });
  addEventListener("click", (event) => {
    const card = targetOf(event, CARD);
    if (card && event.timeStamp - releasedAt > CLICK_FOLLOWS_MS) pick(card);
    releasedAt = -Infinity;
  });

  // Without this, the release of a game's last tap would click whatever the result put under it.
  table.addEventListener("touchstart", (event) => targetOf(event, CARD) && event.preventDefault(), { passive: false });

  // A long press or a slip onto the right button would cover the cards with a menu.
  table.addEventListener("contextmenu", (event) => event.preventDefault());
}
