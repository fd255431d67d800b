// A card is picked on press. What follows a press (a slide, a release, a click) does nothing.

import { CARD } from "./selection.js";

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
  });

  // Enter, Space and assistive tools click without pressing first.
  table.addEventListener("click", (event) => {
    const card = event.target.closest(CARD);
    if (card && event.detail === 0) pick(card);
  });

  // Without this, the release of a game's last tap would click whatever the result put under it.
  table.addEventListener(
    "touchstart",
    (event) => {
      const card = event.target.closest(CARD);
      if (card && getComputedStyle(card).touchAction === "none") event.preventDefault();
    },
    { passive: false },
  );

  table.addEventListener("contextmenu", (event) => {
    if (event.pointerType === "touch") event.preventDefault();
  });
}
