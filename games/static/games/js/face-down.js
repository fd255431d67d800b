// Where cards lie face down: turns each one up and down with its marks, and names it only while it is up.

import { all, byId, codeOf } from "./page.js";

const MARKS = ["aria-pressed", "data-missed", "data-sent"];
const UP = '[aria-pressed="true"], [data-missed], [data-sent]';

const speech = byId("turned-up");

function turnCards() {
  /** @type {Map<string, string>} */
  const upNames = new Map();
  for (const [slot, card] of all("#board [data-card]").entries()) {
    const isUp = card.matches(UP);
    const name = String(isUp ? speech.dataset.up : speech.dataset.down)
      .replace("{number}", `${slot + 1}`)
      .replace("{name}", () => String(all(".cover", card)[0].dataset.name));
    card.classList.toggle("is-up", isUp);
    card.setAttribute("aria-label", name);
    if (isUp) upNames.set(codeOf(card), name);
  }
  speak(upNames);
}

/**
 * A card that is picked by its key has no focus, so a screen reader would say nothing of it.
 * @param {Map<string, string>} upNames By code.
 */
function speak(upNames) {
  for (const line of all("p", speech)) if (!upNames.delete(String(line.dataset.code))) line.remove();
  for (const [code, textContent] of upNames) {
    const line = Object.assign(document.createElement("p"), { textContent });
    line.dataset.code = code;
    speech.append(line);
  }
}

new MutationObserver(turnCards).observe(byId("table"), { subtree: true, childList: true, attributeFilter: MARKS });
turnCards();
