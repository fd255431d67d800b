// Wires up a running game. The server's last word is always in #state, and the cards on show may be a find ahead.

import "./feedback.js";
import { isOurAnswer } from "./answers.js";
import { Clock } from "./clock.js";
import { Confirmed } from "./confirmed.js";
import { forecast } from "./forecast.js";
import { Keys } from "./keys.js";
import { Outbox } from "./outbox.js";
import { listenToPointer } from "./pointer.js";
import { listenToPreferences } from "./preferences.js";
import { CARD, Selection } from "./selection.js";
import { draw } from "./table.js";
import { listenToTools } from "./tools.js";

const STRAY_TAP_MS = 600;

const play = document.getElementById("play");
const table = document.getElementById("table");
const mode = { size: Number(play.dataset.claimSize), fate: play.dataset.fate, isDrill: "drill" in play.dataset };
const confirmed = new Confirmed(play, mode);
/** The position on show, or null while the cards are face down. */
export let shown = null;
export const state = () => document.getElementById("state")?.dataset ?? {};
const confirmedHints = () => state().hints.split(" ").filter(Boolean);
export const hints = () => (shown?.turn === Number(state().turn) ? confirmedHints() : []);
const given = () => shown?.given ?? [];
const announce = (type, detail) => play.dispatchEvent(new CustomEvent(type, { detail }));

let focusWasOnTable = false;
let feltBeforeSwap;
let wantsNextGame = false;
let paintedBoard;

export const outbox = new Outbox({
  url: play.dataset.url,
  state,
  shown: () => ({ turn: confirmed.position?.turn ?? "", hints: confirmedHints().length, stamp: play.dataset.stamp }),
  pinned: () => (mode.isDrill ? { turn: String(shown?.turn ?? "") } : {}),
  onAnswer,
});
const selection = new Selection({ size: mode.size, given, onComplete: claim });
const keys = new Keys({ layouts: play.dataset, pick, clear: () => selection.clear() });
const clock = new Clock({ element: document.getElementById("clock"), onZero: catchUp });

function pick(card) {
  const code = card.dataset.card;
  if (card.hasAttribute("aria-disabled")) return;
  // Once a drill has shown its set, the other cards are out of play.
  if (mode.isDrill && hints().length && !hints().includes(code)) return;
  // Where one press is a whole claim, a second would only repeat its miss.
  if (given().length && outbox.claimedCards.includes(code)) return;
  announce("pick");
  selection.toggle(code);
}

/** Sends the cards to the server, and shows what it will make of them without waiting. */
export function claim(codes) {
  const verdict = outbox.claim(codes) && forecast(confirmed.position, outbox.claims, mode).verdicts.at(-1);
  if (verdict) announce(verdict.type, verdict.detail);
  paint();
}

/** Starts the game if it has not started, and brings the page up to date either way. */
function catchUp() {
  if (play.isConnected) outbox.push("start");
}

/** `isSwapped` says that htmx has just replaced the whole table. */
function paint(isSwapped = false) {
  const outlook = confirmed.position && forecast(confirmed.position, outbox.claims, mode);
  shown = outlook?.shown ?? null;
  const isRedrawn = shown && draw(shown, confirmed);
  // A drill's next board may hold a card that was picked on this one.
  const board = `${shown?.turn} ${hints()}`;
  if (mode.isDrill && board !== paintedBoard) selection.clear();
  paintedBoard = board;
  selection.paint();
  keys.assign();
  for (const card of document.querySelectorAll(CARD)) {
    const isHeld = outlook.held.includes(card.dataset.card);
    card.toggleAttribute("data-hinted", hints().includes(card.dataset.card));
    card.toggleAttribute("data-sent", isHeld);
    if (isHeld && mode.fate === "leave") card.setAttribute("aria-disabled", "true");
    else card.removeAttribute("aria-disabled");
  }
  if (isRedrawn || isSwapped) announce("drawn");
}

function setClock() {
  clock.set(Number(state().clock), "turn" in state());
}

/** `move` is null if the server refused it, and so sent no new state. */
function onAnswer(move) {
  if (play.isConnected) {
    paint(feltBeforeSwap?.isConnected === false);
    feltBeforeSwap = null;
    if (move) showOutcome(move);
    if (confirmed.position && confirmed.position.turn !== Number(state().turn)) catchUp();
  } else {
    showEnding();
  }
  announce("answered");
  if (wantsNextGame && outbox.isIdle) document.getElementById("next-game").requestSubmit();
}

function showOutcome(move) {
  setClock();
  // The focus stays in a slot that stays. This is for a slot or a button that the reply took away.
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

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!play.isConnected || !isOurAnswer(detail)) return;
  feltBeforeSwap = table.firstElementChild;
  detail.serverResponse = confirmed.takeCards(detail.serverResponse);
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
