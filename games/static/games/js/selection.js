// The picked cards, held by code so that they survive any swap. Nothing here knows what a set is.

export const CARD = "#play button[data-card]";

export class Selection {
  #picked = new Set();

  /** `inFlight()` gives the codes of unanswered claims. `cardsLeave` says if a find takes them. */
  constructor({ size, cardsLeave, inFlight, onComplete }) {
    Object.assign(this, { size, cardsLeave, inFlight, onComplete });
  }

  /** Pick or put back a card. Says whether anything changed. */
  toggle(code) {
    if (this.cardsLeave && this.inFlight().includes(code)) return false;
    if (!this.#picked.delete(code)) this.#picked.add(code);
    if (this.#picked.size === this.size) {
      this.onComplete([...this.#picked]);
      this.#picked.clear();
    }
    this.paint();
    return true;
  }

  clear() {
    this.#picked.clear();
    this.paint();
  }

  paint() {
    const cards = [...document.querySelectorAll(CARD)];
    const present = new Set(cards.map((card) => card.dataset.card));
    const sent = this.inFlight();
    for (const code of this.#picked) if (!present.has(code)) this.#picked.delete(code);
    for (const card of cards) {
      const isSent = sent.includes(card.dataset.card);
      card.setAttribute("aria-pressed", this.#picked.has(card.dataset.card));
      card.toggleAttribute("data-sent", isSent);
      if (isSent && this.cardsLeave) card.setAttribute("aria-disabled", "true");
      else card.removeAttribute("aria-disabled");
    }
  }
}
