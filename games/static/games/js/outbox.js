// Sends a game's moves one at a time, until Tercet itself has answered each.
// With one request in flight at most, an old reply can never land on a newer board.

import { isOurAnswer, reasonIn, showNotice } from "./answers.js";
import { csrfToken } from "./csrf.js";
import { forget, keep, keepClaimsOfTab, keptClaims } from "./kept.js";

const RETRY_MS = [250, 500, 1000, 2000];

const isClaim = (move) => move.name === "claim";
const sorted = (codes) => [...codes].sort().join();

export class Outbox {
  #moves = [];
  #sending = false;

  /**
   * `url` is the game's, and `state()` the server's last word on it.
   * `shown()` gives the fields that say what the page has on it now.
   * `pinned()` gives those that tie a claim or a hint to its board, however late it is sent.
   * `onAnswer(move)` runs after a reply is swapped in, before the browser next draws.
   */
  constructor({ url, state, shown, pinned, onAnswer }) {
    Object.assign(this, { url, state, shown, pinned, onAnswer });
    keepClaimsOfTab(url);
    this.#takeUpKeptClaims();
  }

  /** The fields of each claim that has no answer yet, in the order that they go out. */
  get claims() {
    return this.#moves.filter(isClaim).map((move) => move.values);
  }

  get claimedCards() {
    return this.#claimsOnBoard().flatMap((move) => move.values.card);
  }

  get isIdle() {
    return !this.#next();
  }

  push(name) {
    this.#takeUpKeptClaims();
    this.#moves.push({ name, values: name === "hint" ? this.pinned() : {} });
    this.#drain();
  }

  /** Returns whether the claim is new. The same cards, picked again in any tab before their answer, are not. */
  claim(card) {
    this.#takeUpKeptClaims();
    const isNew = !this.#claimsOnBoard().some((move) => sorted(move.values.card) === sorted(card));
    if (isNew) {
      const values = { card, claim_id: newClaimId(), ...this.pinned() };
      keep(this.url, values);
      this.#moves.push({ name: "claim", values });
    }
    this.#drain();
    return isNew;
  }

  /** Forget every move, once the game is over. */
  clear() {
    this.#moves = [];
    keptClaims(this.url).forEach(forget);
  }

  #claimsOnBoard() {
    return this.#moves.filter((move) => isClaim(move) && move.values.turn === this.pinned().turn);
  }

  // Another tab may be sending them too, but the server counts an id once.
  #takeUpKeptClaims() {
    for (const values of keptClaims(this.url)) {
      const isKnown = this.#moves.some((move) => move.values.claim_id === values.claim_id);
      if (!isKnown) this.#moves.push({ name: "claim", values });
    }
  }

  // A claim needs a live game, so it overtakes a move that stops play, and waits out a pause.
  #next() {
    const ready = this.#moves.filter((move) => !isClaim(move) || "turn" in this.state());
    const stopsPlay = ["pause", "give-up"].includes(ready[0]?.name);
    return (stopsPlay && ready.find(isClaim)) || ready[0];
  }

  async #drain() {
    if (this.#sending) return;
    this.#sending = true;
    for (let failures = 0; !this.isIdle; ) {
      const move = this.#next();
      const answer = await this.#send(move);
      // site.js sends nothing from the last pupil's page. Their claims are kept for their return.
      if (!answer) return;
      const { xhr } = answer;
      if (!isOurAnswer(answer) || xhr.status >= 500) {
        showNotice(document.body.dataset.picksKept);
        await pause(RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
        continue;
      }
      // htmx is loading another page. The kept claims go out when this game is next open.
      if (xhr.getResponseHeader("HX-Redirect") || xhr.getResponseHeader("HX-Refresh")) return;
      failures = 0;
      showNotice(reasonIn(answer));
      const isRefused = xhr.status !== 200;
      if (isRefused || this.state().outcome !== "not-live") this.#settle(move);
      this.onAnswer(isRefused ? null : move);
    }
    this.#sending = false;
  }

  #settle(move) {
    this.#moves = this.#moves.filter((other) => other !== move);
    if (isClaim(move)) forget(move.values);
  }

  async #send({ name, values }) {
    const source = document.getElementById("sender");
    let answer;
    source.addEventListener("htmx:beforeSend", (event) => (answer = event.detail), { once: true });
    const request = htmx.ajax("post", `${this.url}${name}/`, {
      source,
      swap: "none",
      values: { ...this.shown(), ...values },
      headers: { "X-CSRFToken": csrfToken() },
    });
    // A failure to connect leaves no answer of ours, which says all that the rejection does.
    await request.catch(() => {});
    return answer;
  }
}

function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** `crypto.randomUUID` is missing on plain HTTP. */
function newClaimId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("-");
}
