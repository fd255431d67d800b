// Steps through a review by key or pointer, and shows where a passed-over set lay.

import { resetGuide } from "./guide.js";

// While a reply is awaited, this is the board last asked for, so that quick presses all count.
let wanted = null;
// Once asked for, the sets stay on show from board to board.
let showsSets = false;

const step = () => document.getElementById("step");
const currentTurn = () => wanted ?? Number(step().dataset.turn);
const lastTurn = () => step().dataset.boards - 1;

function centreTimeline() {
  const bar = document.querySelector(".timeline [aria-current]");
  if (bar) bar.parentElement.scrollLeft += bar.getBoundingClientRect().x - innerWidth / 2;
}

// The link to copy leads to the board on show.
function updateLink() {
  const link = document.getElementById("link");
  if (!link) return;
  const { turn } = step().dataset;
  const address = new URL(link.textContent);
  address.search = turn === "0" ? "" : `turn=${turn}`;
  link.textContent = address;
}

async function goTo(turn) {
  if (turn < 0 || turn > lastTurn() || turn === currentTurn()) return;
  const isBusy = wanted !== null;
  wanted = turn;
  if (isBusy) return;
  for (let asked = null; asked !== wanted; ) {
    asked = wanted;
    // site.js reports a failure, and the board on show stays.
    await htmx.ajax("get", `${location.pathname}?turn=${asked}`, { source: step() }).catch(() => {});
    document.getElementById("sets")?.toggleAttribute("open", showsSets);
    centreTimeline();
    updateLink();
  }
  wanted = null;
  document.getElementById("step-status").textContent = step().querySelector("h2").textContent;
}

function showSet(pressed) {
  const codes = pressed?.ariaPressed === "false" ? pressed.dataset.show.split(" ") : [];
  for (const button of document.querySelectorAll("[data-show]")) {
    button.ariaPressed = button === pressed && codes.length > 0;
  }
  for (const card of document.querySelectorAll(".laid li")) {
    card.classList.toggle("shown", codes.includes(card.dataset.code));
  }
}

const isModified = (event) => event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;

document.addEventListener("keydown", (event) => {
  if (!step() || isModified(event)) return;
  const turn = currentTurn();
  const to = { ArrowLeft: turn - 1, ArrowRight: turn + 1, Home: 0, End: lastTurn() }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  goTo(to);
});

document.addEventListener("click", (event) => {
  const pressed = event.target.closest("[data-show]");
  if (pressed) showSet(pressed);
  const link = event.target.closest("#step a");
  if (!link || isModified(event)) return;
  event.preventDefault();
  const by = { previous: -1, next: 1 }[link.id];
  goTo(by ? currentTurn() + by : Number(new URL(link.href).searchParams.get("turn")));
});

// The board shows either its sets or the guide's step, so each puts the other away.
document.addEventListener("toggle", ({ target }) => {
  if (target.id !== "sets") return;
  showsSets = target.open;
  if (showsSets) resetGuide();
  else showSet(null);
}, { capture: true });

document.addEventListener("guide:step", ({ detail }) => {
  if (detail.number) document.getElementById("sets").open = false;
});

centreTimeline();
