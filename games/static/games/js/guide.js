// Steps through the method on a board. Its place is kept in the page, so a guide that is swapped in starts afresh.

/** @type {Record<string, number>} */
const MOVES = { "guide-back": -1, "guide-next": 1 };
// With Shift, since the bare arrows scroll the page or turn its boards.
/** @type {Record<string, number>} */
const KEYS = { ArrowLeft: -1, ArrowRight: 1 };

/**
 * @param {HTMLElement} guide
 * @param {number} number The steps count from 1. At 0 the board is bare.
 */
function show(guide, number) {
  const steps = [...guide.querySelectorAll("li")];
  if (number < 0 || number > steps.length) return;
  const step = steps[number - 1];
  const isLast = number === steps.length;
  guide.dataset.number = String(number);
  guide.querySelector("[aria-current]")?.removeAttribute("aria-current");
  step?.setAttribute("aria-current", "step");
  guide.querySelector("#guide-back")?.setAttribute("aria-disabled", String(!step));
  guide.querySelector("#guide-next")?.setAttribute("aria-disabled", String(isLast));
  guide.querySelector("[role=status]")?.replaceChildren(step?.textContent ?? "");
  lightCards(guide, step);
  guide.dispatchEvent(new CustomEvent("guide:step", { bubbles: true, detail: { number, isLast } }));
}

/**
 * @param {HTMLElement} guide
 * @param {HTMLElement | undefined} step
 */
function lightCards(guide, step) {
  const { look, marked } = step?.dataset ?? {};
  for (const card of document.querySelectorAll(`#${guide.dataset.board} [data-code]`)) {
    const code = card.getAttribute("data-code") ?? "";
    card.classList.toggle("is-dimmed", look !== undefined && !look.includes(code));
    card.classList.toggle("is-marked", marked?.includes(code) ?? false);
  }
}

/** @param {number} by */
function move(by) {
  const guide = document.getElementById("guide");
  if (!guide) return;
  show(guide, Number(guide.dataset.number) + by);
  // A sentence means nothing without its cards, so both come into view.
  document.getElementById(guide.dataset.board ?? "")?.scrollIntoView({ block: "nearest" });
  guide.scrollIntoView({ block: "nearest" });
}

export function resetGuide() {
  const guide = document.getElementById("guide");
  if (guide) show(guide, 0);
}

document.addEventListener("click", ({ target }) => {
  const by = target instanceof Element && MOVES[target.closest("button")?.id ?? ""];
  if (by) move(by);
});

document.addEventListener("keydown", (event) => {
  const by = KEYS[event.key];
  const isTyping = event.target instanceof Element && event.target.closest("input, textarea");
  if (by && event.shiftKey && !(event.ctrlKey || event.metaKey || event.altKey || isTyping)) move(by);
});
