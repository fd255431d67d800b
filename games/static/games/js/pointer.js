// A card is picked on press. What follows a press (a slide, a release, a click) does nothing.

import { CARD } from "./selection.js";

// The click of a tap may come a little after its release, or never.
const CLICK_FOLLOWS_MS = 1000;

export function listenToPointer(table, pick, isOnePress) {
  let awaitsCount = false;
  table.addEventListener("pointerdown", (event) => {
    const card = event.target.closest(CARD);
    awaitsCount = event.pointerType === "mouse" && isOnePress();
    if (card && event.button === 0 && !awaitsCount) pick(card);
  });

  // Where one press is a claim, a double click would answer the next board too. Only this event counts clicks.
  table.addEventListener("mousedown", (event) => {
    const card = event.target.closest(CARD);
    if (card && event.button === 0 && awaitsCount && event.detail <= 1) pick(card);
    awaitsCount = false;
    // The middle button would start Firefox's autoscroll, which swallows the next press.
    if (event.button === 1) event.preventDefault();
  });

  // Enter, Space and some screen readers click with no pointer. Only the lack of a release tells them apart.
  let releasedAt = -Infinity;
  addEventListener("pointerup", (event) => event.button === 0 && (releasedAt = event.timeStamp));
  addEventListener("keydown", () => (releasedAt = -Infinity));
  addEventListener("click", (event) => {
    const card = event.target.closest(CARD);
    if (card && event.timeStamp - releasedAt > CLICK_FOLLOWS_MS) pick(card);
    releasedAt = -Infinity;
  });

  // Without this, the release of a game's last tap would click whatever the result put under it.
  table.addEventListener(
    "touchstart",
    (event) => {
      if (event.target.closest(CARD)) event.preventDefault();
    },
    { passive: false },
  );

  // A long press or a slip onto the right button would cover the cards with a menu.
  table.addEventListener("contextmenu", (event) => event.preventDefault());
}
