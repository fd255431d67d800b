// Wires up a running game. The server's last word is always in #state.

import "./feedback.js";
import { Clock } from "./clock.js";
import { Keys } from "./keys.js";
import { Outbox } from "./outbox.js";
import { listenToPointer } from "./pointer.js";
import { listenToPreferences } from "./preferences.js";
import { faultsOf } from "./rules.js";
import { CARD, Selection } from "./selection.js";
import { listenToTools } from "./tools.js";

const STRAY_TAP_MS = 600;

const play = document.getElementById("play");
const table = document.getElementById("table");
const isDrill = "drill" in play.dataset;
export const state = () => document.getElementById("state")?.dataset ?? {};
export const hints = () => state().hints.split(" ").filter(Boolean);
const given = () => [...table.querySelectorAll("[data-given]")].map((card) => card.dataset.given);
const announce = (type, detail) => play.dispatchEvent(new CustomEvent(type, { detail }));

let focusWasOnTable = false;
let wantsNextGame = false;
let paintedBoard;

export const outbox = new Outbox({
  url: play.dataset.url,
  state,
  shown: () => ({ turn: state().turn ?? "", hints: hints().length, stamp: play.dataset.stamp }),
  pinned: () => (isDrill ? { turn: state().turn ?? "" } : {}),
  onAnswer,
});
const selection = new Selection({
  size: Number(play.dataset.claimSize),
  cardsLeave: play.dataset.fate === "leave",
  inFlight: () => outbox.claimedCards,
  given,
  onComplete: claim,
});
const keys = new Keys({ layouts: play.dataset, pick, clear: () => selection.clear() });
const clock = new Clock({ element: document.getElementById("clock"), onZero: catchUp });

function pick(card) {
  // Once a drill has shown its set, the other cards are out of play.
  if (isDrill && hints().length && !hints().includes(card.dataset.card)) return;
  announce("pick");
  selection.toggle(card.dataset.card);
}

function claim(codes) {
  const links = [...table.querySelectorAll("#chain [data-card]")].map((card) => card.dataset.card);
  const faults = faultsOf(codes, links);
  outbox.claim(codes);
  if (faults) announce("miss", { codes, faults });
  else announce("find", { codes, turn: Number(state().turn) + 1 });
}

/** Starts the game if it has not started, and brings the page up to date either way. */
function catchUp() {
  if (play.isConnected) outbox.push("start");
}

function paint() {
  // A drill's next board may hold a card that was picked on this one.
  const board = `${state().turn} ${state().hints}`;
  if (isDrill && board !== paintedBoard) selection.clear();
  paintedBoard = board;
  selection.catchUp();
  keys.assign();
  for (const card of document.querySelectorAll(CARD)) {
    card.toggleAttribute("data-hinted", hints().includes(card.dataset.card));
  }
}

function setClock() {
  clock.set(Number(state().clock), "turn" in state());
}

/** `move` is null if the server refused it, and so sent no new state. */
function onAnswer(move) {
  if (play.isConnected) {
    paint();
    announce("drawn");
    if (move) showOutcome(move);
  } else {
    showEnding();
  }
  announce("answered");
  if (wantsNextGame && outbox.isIdle) document.getElementById("next-game").requestSubmit();
}

function showOutcome(move) {
  setClock();
  // htmx keeps the focus in a slot that stays. This is for a slot or a button that went away.
  const resume = document.getElementById("resume");
  if (move.name === "pause") resume?.focus();
  else if (focusWasOnTable && document.activeElement === document.body) {
    (resume ?? table.querySelector(move.name === "resume" ? "#slot-0" : "#board > :last-child"))?.focus();
  }
}

function showEnding() {
  outbox.clear();
  clock.stop();
  announce("ended");
  document.getElementById("ending-title").focus({ preventScroll: true });
  // A tap that was meant for a card must not land on Play again.
  const game = document.getElementById("game");
  game.classList.add("just-ended");
  setTimeout(() => game.classList.remove("just-ended"), STRAY_TAP_MS);
}

listenToPointer(table, pick, () => given().length > 0);
listenToPreferences(play);
listenToTools(play, { isPractice: () => "practice" in state(), send: (move) => outbox.push(move) });

document.addEventListener("htmx:beforeSwap", () => {
  focusWasOnTable = Boolean(document.activeElement.closest("#table, #message"));
});

// A new game abandons this one, so it waits for claims that may yet finish it.
document.addEventListener("submit", (event) => {
  if (event.target.id !== "next-game") return;
  wantsNextGame = !outbox.isIdle;
  if (wantsNextGame) event.preventDefault();
});

// Another tab may have moved, and timers stop during sleep. A hidden tab starts no clock.
document.addEventListener("visibilitychange", () => document.hidden || catchUp());
addEventListener("pageshow", (event) => {
  if (event.persisted) {
    table.replaceChildren();
    location.reload();
  } else if (!document.hidden) {
    catchUp();
  }
});

paint();
setClock();
