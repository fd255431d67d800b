// Holds the picked cards by code, so that they survive any swap. Nothing here knows what a set is.

export const CARD = "#play button[data-card]";

export class Selection {
  #picked = new Set();

  /** `given()` gives the codes that every claim on this board has without a pick. */
  constructor({ size, given, onComplete }) {
    Object.assign(this, { size, given, onComplete });
  }

  /** Pick or put back a card. */
  toggle(code) {
    if (!this.#picked.delete(code)) this.#picked.add(code);
    const codes = [...this.given(), ...this.#picked];
    if (codes.length < this.size) return this.paint();
    this.clear();
    this.onComplete(codes);
  }

  clear() {
    this.#picked.clear();
    this.paint();
  }

  paint() {
    const cards = [...document.querySelectorAll(CARD)];
    const present = new Set(cards.map((card) => card.dataset.card));
    for (const code of this.#picked) if (!present.has(code)) this.#picked.delete(code);
    for (const card of cards) card.setAttribute("aria-pressed", this.#picked.has(card.dataset.card));
  }
}
