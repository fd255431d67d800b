// Holds the picked cards by code, so that they survive any swap. Nothing here knows what a set is.

export const CARD = "#play button[data-card]";

export class Selection {
  #picked = new Set();
  // Presses on cards that look taken wait here, and count if the claim turns out to be a miss.
  #pending = new Set();

  /**
   * `inFlight()` gives the codes of unanswered claims. `cardsLeave` says if a find takes them.
   * `given()` gives the codes that every claim on this board has without a pick.
   */
  constructor({ size, cardsLeave, inFlight, given, onComplete }) {
    Object.assign(this, { size, cardsLeave, inFlight, given, onComplete });
  }

  /** Pick or put back a card. Returns false if the press must wait, and so shows nothing yet. */
  toggle(code) {
    const looksTaken = this.cardsLeave && this.inFlight().includes(code);
    // Where one press is a whole claim, a second would only repeat its miss.
    if (looksTaken && this.given().length) return false;
    const codes = looksTaken ? this.#pending : this.#picked;
    if (!codes.delete(code)) codes.add(code);
    this.#sendIfComplete();
    return !looksTaken;
  }

  /** After an answer, pick the cards that were pressed while in flight and are still here. */
  catchUp() {
    this.paint();
    const back = [...this.#pending].filter((code) => !this.inFlight().includes(code));
    const fit = this.#picked.size + back.length <= this.size;
    for (const code of back) {
      this.#pending.delete(code);
      if (fit) this.#picked.add(code);
    }
    this.#sendIfComplete();
  }

  #sendIfComplete() {
    const codes = [...this.given(), ...this.#picked];
    if (codes.length < this.size) return this.paint();
    this.onComplete(codes);
    this.clear();
  }

  clear() {
    this.#picked.clear();
    this.#pending.clear();
    this.paint();
  }

  paint() {
    const cards = [...document.querySelectorAll(CARD)];
    const present = new Set(cards.map((card) => card.dataset.card));
    const sent = this.inFlight();
    for (const codes of [this.#picked, this.#pending]) {
      for (const code of codes) if (!present.has(code)) codes.delete(code);
    }
    for (const card of cards) {
      const isSent = sent.includes(card.dataset.card);
      card.setAttribute("aria-pressed", this.#picked.has(card.dataset.card));
      card.toggleAttribute("data-sent", isSent);
      if (isSent && this.cardsLeave) card.setAttribute("aria-disabled", "true");
      else card.removeAttribute("aria-disabled");
    }
  }
}
