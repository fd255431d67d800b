// Runs a game. Follow a claim through `pick`, `claim`, `show` and `onAnswer`, or in docs/developers/claims.md.

import { Clock } from "./clock.js";
import { askAgainBeforeHelp, listenToTools, startNextGame } from "./controls.js";
import { forecast, isForBoard, nameOf } from "./forecast.js";
import { Keys } from "./keys.js";
import { explainOutage } from "./outage.js";
import { reportOutage } from "./outage-notes.js";
import { inbox, Outbox } from "./outbox.js";
import { all, announce, byId, CARD, codeOf, play, state, targetOf, wordsOf } from "./page.js";
import { clearPicks, listenToPointer, markPicks, picked } from "./picking.js";
import { draw, highlight, replaceTable, table, takePosition } from "./table.js";

/**
 * @import { Claim, Position } from "./forecast.js"
 * @import { Move } from "./outbox.js"
 */

const STRAY_TAP_MS = 600;

const mode = { size: Number(play.dataset.claimSize), foundCards: String(play.dataset.foundCards) };
const keys = new Keys({ layouts: play.dataset, pick, clear: clearPicks });
const clock = new Clock({ element: byId("clock"), onZero: catchUp });
const resultStyles = Object.assign(document.createElement("link"), {
  rel: "stylesheet",
  href: play.dataset.resultStyles,
});
export const outbox = new Outbox(
  () => ({
    turn: confirmed?.turn ?? "",
    hints: wordsOf(state().hints).length,
    look: wordsOf(state().look).length,
    stamp: play.dataset.stamp,
    language: document.documentElement.lang,
  }),
  onAnswer,
  showOutage,
);

/** The server's position, or null while the cards are face down. */
let confirmed = takePosition(play);
/**
 * The position on show: the server's, with the unanswered claims played on it.
 * @type {Position | null}
 */
export let shown = null;
/** The finds that the player has made, answered or not. */
let finds = 0;
let hasNewSettings = false;
let focusWasOnTable = false;
let wantsNextGame = false;

const given = () => shown?.given ?? [];
const isTimeUp = () => clock.countsDown && clock.read() === 0;
const isOnShow = (/** @type {Claim} */ claim) => shown !== null && isForBoard(claim, shown);

/** @param {HTMLElement} card */
function pick(card) {
  const code = codeOf(card);
  if (card.hasAttribute("aria-disabled") || (outbox.isCutOff && isTimeUp())) return;
  // Where one pick is a whole claim, a second would only repeat its miss.
  if (given().length && outbox.claims.some((other) => isOnShow(other) && other.card.includes(code))) return;
  announce("pick");
  if (!picked.delete(code)) picked.add(code);
  const codes = [...given(), ...picked];
  if (codes.length < mode.size) return markPicks();
  clearPicks();
  claim(codes);
}

/**
 * Sends the cards to the server, and shows what it will make of them without waiting.
 * @param {string[]} codes
 */
export function claim(codes) {
  if (!confirmed || !shown) return;
  const { turn } = shown;
  // A miss can become a find once the previous set has changed.
  const isJudgedAlike = (/** @type {Claim} */ other) => mode.foundCards !== "chain" || Number(other.turn) === turn;
  const repeats = (/** @type {Claim} */ other) =>
    isOnShow(other) && isJudgedAlike(other) && nameOf(other.card) === nameOf(codes);
  const isNew = outbox.pushClaim(codes, turn, repeats);
  const outcome = isNew && forecast(confirmed, outbox.claims, mode).outcomes.at(-1);
  if (outcome) announce(outcome.type, outcome.detail);
  if (outcome && outcome.type === "find") withdrawHints();
  show();
}

/**
 * Sends any move but a claim. A hint is for the board on show, however late it goes out.
 * @param {string} name
 */
export function send(name) {
  if (name === "give-up") withdrawHints();
  outbox.push({ name, turn: name === "hint" ? (shown?.turn ?? "") : undefined });
}

/** A hint that arrived after its search was over would make the game practice, and show nothing. */
function withdrawHints() {
  if (outbox.withdraw("hint")) askAgainBeforeHelp();
}

/** Starts the game if it has not started, and brings the page up to date either way. */
function catchUp() {
  if (!play.isConnected) return;
  send("start");
  showOutage();
}

function show(isTableNew = false) {
  const outlook = confirmed && forecast(confirmed, outbox.claims, mode);
  const before = shown;
  shown = outlook?.shown ?? null;
  finds = (confirmed?.turn ?? 0) + (outlook?.outcomes.filter((outcome) => outcome?.type === "find").length ?? 0);
  showOutage();
  const isRedrawn = shown && draw(shown);
  if (shown?.firstTurn !== before?.firstTurn) picked.clear();
  markPicks();
  keys.assign();
  for (const card of all(CARD)) {
    const isWaiting = Boolean(outlook?.waiting.includes(codeOf(card)));
    card.toggleAttribute("data-sent", isWaiting);
    if (isWaiting && mode.foundCards === "leave") card.setAttribute("aria-disabled", "true");
    else card.removeAttribute("aria-disabled");
  }
  // A hint that gives a whole set comes with a walk, which says when to show each part.
  const hints = shown?.turn === Number(state().turn) ? state() : {};
  if (!("hintEndsSearch" in play.dataset)) highlight(wordsOf(hints.look), wordsOf(hints.hints));
  if (isRedrawn || isTableNew) announce("drawn");
}

function showOutage() {
  if (outbox.isCutOff) explainOutage(confirmed, finds, isTimeUp());
}

/** @param {Move | null} move Null if the server refused it. */
function onAnswer(move) {
  if (!play.isConnected) showEnding();
  else if (move) showReply(move);
  else show();
  announce("answered");
  if (wantsNextGame && outbox.isIdle) startNextGame();
}

/** @param {Move} move */
function showReply(move) {
  const felt = inbox.querySelector(".felt");
  const wasFaceUp = confirmed !== null;
  // Without a whole table, a reply has the changes since its move's turn. Another tab's claim may name a later one.
  const canFollow = felt || (confirmed && Number(move.turn ?? confirmed.turn) === confirmed.turn);
  if (canFollow) confirmed = takePosition(inbox);
  else catchUp();
  inbox.replaceChildren();

  // A press on Resume would be lost if its button were replaced.
  const isStillPaused = felt?.querySelector("#resume") && table.querySelector("#resume");
  // Cards that are on show stay there, unless they are turned over or must look different.
  const isTableNew = felt !== null && !isStillPaused && (!wasFaceUp || !confirmed || hasNewSettings);
  if (isTableNew) replaceTable(felt);
  hasNewSettings = false;
  show(isTableNew);
  setClock();
  restoreFocus(move);
}

function setClock() {
  clock.set(Number(state().clock), "turn" in state(), outbox.roundTripMs);
}

/**
 * The focus stays in a slot that stays. This is for a slot or a button that the reply took away.
 * @param {Move} move
 */
function restoreFocus({ name }) {
  const resume = document.getElementById("resume");
  if (name === "pause") resume?.focus();
  else if (focusWasOnTable && document.activeElement === document.body) {
    (resume ?? all("#board button").at(name === "resume" ? 0 : -1))?.focus();
  }
}

function showEnding() {
  outbox.clear();
  clock.stop();
  reportOutage(outbox.outageMs, finds);
  announce("ended");
  byId("ending-title").focus({ preventScroll: true });
  // A tap that was meant for a card must not land on Play again.
  const game = byId("game");
  game.classList.add("just-ended");
  setTimeout(() => game.classList.remove("just-ended"), STRAY_TAP_MS);
}

listenToPointer(table, pick, () => given().length > 0);
listenToTools(send);

document.addEventListener("preferences", () => {
  hasNewSettings = true;
});
inbox.addEventListener("htmx:beforeSwap", () => {
  focusWasOnTable = Boolean(document.activeElement?.closest("#table, #message"));
});

// The result's styles are fetched once the cards are up, so that they never delay a game's start.
document.addEventListener("htmx:afterRequest", () => resultStyles.isConnected || document.head.append(resultStyles));
resultStyles.addEventListener("error", () => resultStyles.remove());

// A new game abandons this one, so it waits for claims that may yet finish it.
document.addEventListener("submit", (event) => {
  if (!targetOf(event, "#next-game")) return;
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

show();
setClock();
