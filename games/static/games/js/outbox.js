// Sends a game's moves one at a time, until Tercet itself has answered each.
// With one request in flight at most, an old reply can never land on a newer board.

import { isOurAnswer, reasonIn, showNotice } from "./answers.js";
import { csrfToken } from "./csrf.js";
import { forget, keep, keptClaims, keptSince } from "./kept.js";
import { byId, play, state } from "./page.js";

/**
 * @import { Claim } from "./forecast.js"
 * @typedef {{name: string, claim?: Claim, turn?: number | string}} Move `name` is the end of its route.
 * @typedef {{xhr: XMLHttpRequest, requestConfig: object, pathInfo: object}} Exchange What htmx tells of a request.
 */

const RETRY_MS = [250, 500, 1000, 2000];
const url = String(play.dataset.url);

/** htmx swaps each reply's state and message into place, and leaves its cards in this hidden element. */
export const inbox = byId("inbox");

export class Outbox {
  /**
   * - "ready": nothing is under way.
   * - "sending": a move is in flight.
   * - "retrying": a move got no answer, and goes again after a wait.
   * - "closed": the page is being left. Its claims are kept, and go out when their game is next open.
   * @type {"ready" | "sending" | "retrying" | "closed"}
   */
  status = "ready";
  /** @type {Move[]} */
  #moves = [];
  /** How long the last request took. */
  roundTripMs = 0;
  /** How long moves have waited for a server that was out of reach, while the clock ran. No result depends on it. */
  outageMs = 0;
  #outageSince = keptSince(url);
  #failures = 0;

  /**
   * @param {() => object} pageFields What the page has on it, which goes with each move.
   * @param {(move: Move | null) => void} onAnswer Runs after a reply is swapped in, before the browser next draws.
   *   It gets null if the server refused the move, and so sent no new state.
   * @param {() => void} onFailure Runs each time that a move gets no answer.
   */
  constructor(pageFields, onAnswer, onFailure) {
    this.pageFields = pageFields;
    this.onAnswer = onAnswer;
    this.onFailure = onFailure;
    this.#takeUpKeptClaims();
  }

  /** The claims that have no answer yet, in the order that they go out. */
  get claims() {
    return this.#moves.flatMap((move) => move.claim ?? []);
  }

  get isIdle() {
    return !this.#next();
  }

  get isCutOff() {
    return this.#failures > 0;
  }

  /** @param {Move} move */
  push(move) {
    this.#takeUpKeptClaims();
    // A button that seems to do nothing gets pressed again, which is no wish for a second hint.
    if (this.isCutOff) this.withdraw(move.name);
    this.#moves.push(move);
    this.#sendNext();
  }

  /**
   * Takes back the unanswered moves of this name, and says whether there were any. One in flight may still arrive.
   * @param {string} name
   */
  withdraw(name) {
    const count = this.#moves.length;
    this.#moves = this.#moves.filter((move) => move.name !== name);
    return this.#moves.length < count;
  }

  /**
   * Adds a claim, unless it repeats one that has no answer yet, from any tab. Says whether it was added.
   * @param {string[]} card
   * @param {number} turn
   * @param {(other: Claim) => boolean} repeats
   */
  pushClaim(card, turn, repeats) {
    this.#takeUpKeptClaims();
    const isNew = !this.claims.some(repeats);
    if (isNew) {
      const claim = { card, claim_id: newClaimId(), turn };
      keep(url, claim);
      this.#addClaim(claim);
    }
    this.#sendNext();
    return isNew;
  }

  /** Forgets every move, once the game is over. */
  clear() {
    this.#moves = [];
    keptClaims(url).forEach(forget);
  }

  /** @param {Claim} claim */
  #addClaim(claim) {
    this.#moves.push({ name: "claim", claim, turn: claim.turn });
  }

  // Another tab may be sending them too, but the server counts an id once.
  #takeUpKeptClaims() {
    const known = this.claims.map((claim) => claim.claim_id);
    for (const claim of keptClaims(url)) if (!known.includes(claim.claim_id)) this.#addClaim(claim);
  }

  // A claim needs a live game, so it overtakes a move that stops play, and waits out a pause.
  #next() {
    const sendable = this.#moves.filter((move) => !move.claim || state().turn);
    const stopsPlay = ["pause", "give-up"].includes(sendable[0]?.name);
    return (stopsPlay && sendable.find((move) => move.claim)) || sendable.at(0);
  }

  async #sendNext() {
    const move = this.#next();
    if (this.status !== "ready" || !move) return;
    this.status = "sending";
    const sentAt = Date.now();
    const exchange = await this.#post(move);
    this.roundTripMs = Date.now() - sentAt;
    // site.js lets no request go from the page of a shared tablet's last pupil.
    if (!exchange) this.status = "closed";
    else if (!isOurAnswer(exchange) || exchange.xhr.status >= 500) await this.#waitToRetry(sentAt);
    else if (leadsAway(exchange.xhr)) this.status = "closed";
    else this.#settle(move, exchange);
    this.#sendNext();
  }

  /** @param {number} sentAt */
  async #waitToRetry(sentAt) {
    this.status = "retrying";
    if (state().turn) this.#outageSince ??= sentAt;
    const ms = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    this.onFailure();
    await new Promise((resolve) => setTimeout(resolve, ms));
    this.status = "ready";
  }

  /**
   * @param {Move} move
   * @param {Exchange} exchange
   */
  #settle(move, exchange) {
    this.#failures = 0;
    if (this.#outageSince) this.outageMs += Date.now() - this.#outageSince;
    this.#outageSince = undefined;
    showNotice(reasonIn(exchange));
    const isRefused = exchange.xhr.status !== 200;
    // A claim that met a paused game stays, and goes again when play resumes.
    if (isRefused || state().outcome !== "not-live") {
      this.#moves = this.#moves.filter((other) => other !== move);
      if (move.claim) forget(move.claim);
    }
    this.onAnswer(isRefused ? null : move);
    this.status = "ready";
  }

  /** @param {Move} move */
  async #post({ name, claim, turn }) {
    /** @type {Exchange | undefined} */
    let exchange;
    /** @param {CustomEventInit<Exchange>} event */
    const note = (event) => {
      exchange = event.detail;
    };
    inbox.addEventListener("htmx:beforeSend", note, { once: true });
    const request = Reflect.get(window, "htmx").ajax("post", `${url}${name}/`, {
      source: inbox,
      target: inbox,
      values: { ...this.pageFields(), ...claim, ...(turn === undefined ? {} : { turn }) },
      headers: { "X-CSRFToken": csrfToken() },
    });
    // A failure to connect leaves no answer of ours, which says all that the rejection does.
    await request.catch(() => {});
    return exchange;
  }
}

/** @param {XMLHttpRequest} xhr */
function leadsAway(xhr) {
  return xhr.getResponseHeader("HX-Redirect") || xhr.getResponseHeader("HX-Refresh");
}

/** `crypto.randomUUID` is missing on plain HTTP. */
function newClaimId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("-");
}
