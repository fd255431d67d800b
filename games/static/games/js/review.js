// Steps through a review by key, and shows where a passed-over set lay.

// The board last asked for, so that presses made before a reply all count.
let wanted = null;

document.addEventListener("keydown", (event) => {
  const step = document.getElementById("step");
  if (!step || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
  const turn = wanted ?? Number(step.dataset.turn);
  const last = step.dataset.boards - 1;
  const to = { ArrowLeft: turn - 1, ArrowRight: turn + 1, Home: 0, End: last }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  if (to < 0 || to > last || to === turn) return;
  wanted = to;
  htmx.ajax("get", `${location.pathname}?turn=${to}`, { source: step }).catch(() => {});
});

document.addEventListener("htmx:afterSettle", () => {
  wanted = null;
  const bar = document.querySelector(".timeline [aria-current]");
  if (bar) bar.parentElement.scrollLeft += bar.getBoundingClientRect().x - innerWidth / 2;
});

document.addEventListener("click", ({ target }) => {
  const pressed = target.closest("[data-show]");
  if (!pressed) return;
  const codes = pressed.ariaPressed === "true" ? [] : pressed.dataset.show.split(" ");
  for (const button of document.querySelectorAll("[data-show]")) {
    button.ariaPressed = button === pressed && codes.length > 0;
  }
  for (const card of document.querySelectorAll(".laid li")) {
    card.classList.toggle("shown", codes.includes(card.dataset.code));
  }
});
