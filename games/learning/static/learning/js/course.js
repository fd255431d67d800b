// Lets a player pick cards in the course, and sends them once there are as many as the task asks for.

import { Keys } from "../../games/js/keys.js";
import { all, byId, CARD, codeOf, play, targetOf } from "../../games/js/page.js";

const picked = () => all(`${CARD}[aria-pressed="true"]`);
const scene = () => /** @type {HTMLFormElement} */ (byId("scene"));

function clear() {
  for (const card of picked()) card.setAttribute("aria-pressed", "false");
}

/** @param {HTMLElement} card */
function pick(card) {
  if (!card.matches(CARD) || scene().matches(".htmx-request")) return;
  for (const missed of all("[data-missed]")) missed.removeAttribute("data-missed");
  card.setAttribute("aria-pressed", String(card.getAttribute("aria-pressed") !== "true"));
  byId("turned-up").textContent = card.querySelector('[aria-pressed="true"] .up')?.textContent ?? "";
  if (picked().length === Number(scene().dataset.picks)) scene().requestSubmit();
}

const keys = new Keys({ layouts: play.dataset, pick, clear });
keys.assign();

play.addEventListener("click", (event) => {
  const card = targetOf(event, CARD);
  if (card) pick(card);
});
play.addEventListener("htmx:configRequest", (event) => {
  /** @type {CustomEvent} */ (event).detail.parameters.card = picked().map(codeOf);
});
play.addEventListener("htmx:afterSettle", () => keys.assign());
// An answer that did not arrive leaves the old cards, which can then be picked again.
play.addEventListener("htmx:afterRequest", clear);

// Enter on the sentence goes on, where that is all that there is to do.
play.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.repeat && targetOf(event, "#say")) all(".moves .primary")[0]?.click();
});
