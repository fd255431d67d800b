// Lets a newcomer pick three of Home's six cards, and shows the verdict that the page holds for them.

const MISSES_BEFORE_A_CLUE = 2;
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -3, ArrowDown: 3 };

const panel = document.getElementById("first-set");
const cards = [...panel.querySelectorAll(".card")];
const verdict = panel.querySelector(".verdict");
let misses = 0;

const isPicked = (card) => card.getAttribute("aria-pressed") === "true";

function putAllBack() {
  for (const card of cards) card.setAttribute("aria-pressed", "false");
}

function celebrate() {
  panel.classList.add("solved");
  for (const card of cards) card.disabled = !isPicked(card);
}

function showMiss(picked) {
  putAllBack();
  misses += 1;
  if (misses < MISSES_BEFORE_A_CLUE) {
    for (const card of picked) card.toggleAttribute("data-missed", true);
    return;
  }
  for (const card of cards) card.toggleAttribute("data-hinted", "clue" in card.dataset);
  verdict.append(document.getElementById("clue").content.cloneNode(true));
}

function pick(card) {
  if (panel.classList.contains("solved")) return;
  for (const other of cards) other.removeAttribute("data-missed");
  card.setAttribute("aria-pressed", !isPicked(card));
  const picked = cards.filter(isPicked);
  if (picked.length < 3) return;
  const answer = panel.querySelector(`[data-picks="${picked.map(({ value }) => value).join(" ")}"]`);
  verdict.replaceChildren(answer.content.cloneNode(true));
  if ("isSet" in answer.dataset) celebrate();
  else showMiss(picked);
}

for (const [slot, card] of cards.entries()) {
  card.addEventListener("click", () => pick(card));
  card.addEventListener("keydown", (event) => {
    if (panel.classList.contains("solved") || event.altKey || event.metaKey) return;
    if (event.key === "Escape") putAllBack();
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    cards[slot + ARROWS[event.key]]?.focus();
  });
}
