// Sends a game's moves one at a time, in order, until the server has answered each.
// With one request in flight at most, an old reply can never land on a newer board.

import { csrfToken } from "./csrf.js";
import { showNotice } from "./notice.js";

const RETRY_MS = [250, 500, 1000, 2000];

export class Outbox {
  #moves;
  #sending = false;

  /**
   * `url` is the game's. `shown()` gives the fields that say what the page has on it now.
   * `onAnswer(move)` runs after a reply is swapped in, before the browser next draws.
   */
  constructor({ url, shown, onAnswer }) {
    Object.assign(this, { url, shown, onAnswer });
    this.#moves = this.#restore();
  }

  get claimedCards() {
    return this.#moves.flatMap((move) => move.values.card ?? []);
  }

  get isEmpty() {
    return this.#moves.length === 0;
  }

  push(name, values = {}) {
    this.#moves.push({ name, values });
    this.#save();
    this.#drain();
  }

  /** Forget every move, once the game is over. */
  clear() {
    this.#moves = [];
    this.#save();
  }

  async #drain() {
    if (this.#sending) return;
    this.#sending = true;
    for (let failures = 0; !this.isEmpty; ) {
      const xhr = await this.#send(this.#moves[0]);
      // htmx is loading another page. The saved claims go out when this game is next open.
      if (xhr.getResponseHeader("HX-Redirect") || xhr.getResponseHeader("HX-Refresh")) return;
      if (xhr.status === 0 || xhr.status >= 500) {
        showNotice(document.body.dataset.picksKept);
        await pause(RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
        continue;
      }
      failures = 0;
      showNotice(xhr.status === 200 ? "" : xhr.responseText.slice(0, 200));
      const move = this.#moves.shift();
      this.#save();
      this.onAnswer(xhr.status === 200 ? move : null);
    }
    this.#sending = false;
  }

  async #send({ name, values }) {
    const source = document.getElementById("sender");
    let xhr;
    source.addEventListener("htmx:beforeSend", (event) => (xhr = event.detail.xhr), { once: true });
    const request = htmx.ajax("post", `${this.url}${name}/`, {
      source,
      swap: "none",
      values: { ...values, ...this.shown() },
      headers: { "X-CSRFToken": csrfToken() },
    });
    // A failure to connect leaves the status at 0, which says all that the rejection does.
    await request.catch(() => {});
    return xhr;
  }

  // Claims outlive a reload or a trip to the sign-in page. Storage may be blocked or full.
  #save() {
    const claims = this.#moves.filter((move) => move.name === "claim");
    try {
      if (claims.length) sessionStorage.setItem(this.url, JSON.stringify(claims));
      else sessionStorage.removeItem(this.url);
    } catch {}
  }

  #restore() {
    try {
      return JSON.parse(sessionStorage.getItem(this.url)) ?? [];
    } catch {
      return [];
    }
  }
}

function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** `crypto.randomUUID` is missing on plain HTTP. */
export function newClaimId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("-");
}
