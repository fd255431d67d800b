// Follows the server's own position, which the cards on show may be ahead of.
// A reply's changed slots describe that position, so they are taken out of it before htmx swaps in the rest.

const CARD_PARTS = `#table, #chain, #ahead, [id^="slot-"], [id^="link-"], [hx-swap-oob$="#board"]`;

const codesIn = (root, selector, name) => [...root.querySelectorAll(selector)].map((card) => card.dataset[name]);

export class Confirmed {
  /** As forecast.js describes it, or null while the cards are face down. */
  position = null;
  /** A button for each card that the server has drawn, by code. */
  buttons = new Map();
  /** The group of a drill's given cards, by turn. */
  givenGroups = new Map();
  #stamp;

  constructor(play, { isDrill }) {
    Object.assign(this, { play, isDrill });
    this.#read(play);
    play.querySelector("#ahead")?.remove();
  }

  /** Takes in the HTML of a reply, and returns the part that is left for htmx. */
  takeCards(html) {
    const template = Object.assign(document.createElement("template"), { innerHTML: html });
    const reply = template.content;
    if (!reply.getElementById("state")) return html;
    // Cards are drawn anew when they are turned over, and after a change of settings.
    const canKeepCards = this.position && this.#stamp === this.play.dataset.stamp;
    this.#read(reply);
    if (!canKeepCards || !this.position) return html;

    const tray = reply.querySelector("#table #found");
    tray?.setAttribute("hx-swap-oob", "true");
    if (tray) reply.append(tray);
    for (const part of reply.querySelectorAll(CARD_PARTS)) part.remove();
    return template.innerHTML;
  }

  #read(root) {
    const { turn } = root.querySelector("#state").dataset;
    const isWhole = Boolean(root.querySelector("#table"));
    this.#stamp = this.play.dataset.stamp;
    if (turn === undefined) this.position = null;
    // A drill's claim may name a later turn than this tab has seen, and its reply then has no board to go with it.
    else if (isWhole || (this.position && !this.isDrill)) {
      const before = isWhole ? { cards: [], links: [] } : this.position;
      this.position = {
        turn: Number(turn),
        cards: this.#readSlots(root, "slot", before.cards),
        links: this.#readSlots(root, "link", before.links),
        given: codesIn(root, "[data-given]", "given"),
        ...this.#readAhead(root.querySelector("#ahead"), Number(turn) + 1),
      };
      this.givenGroups.set(Number(turn), root.querySelector("#given")?.cloneNode(true));
    }
  }

  #readSlots(root, prefix, before) {
    const codes = [...before];
    for (const slot of root.querySelectorAll(`[id^="${prefix}-"]`)) {
      // A slot that disappears comes with no card.
      const { card } = slot.dataset;
      codes[slot.id.split("-")[1]] = card;
      if (card) this.buttons.set(card, slot.cloneNode(true));
    }
    return codes.filter(Boolean);
  }

  #readAhead({ content, dataset }, turn) {
    const found = dataset.found?.split(" ") ?? [];
    if (!dataset.least) return { found, isLast: true };
    const ahead = {
      cards: codesIn(content, "button", "ahead"),
      given: codesIn(content, "div [data-ahead]", "ahead"),
      least: Number(dataset.least),
    };
    const copy = document.importNode(content, true);
    for (const card of copy.querySelectorAll("[data-ahead]")) {
      const code = card.dataset.ahead;
      delete card.dataset.ahead;
      if (card.matches("button")) this.buttons.set(code, card);
      else card.dataset.given = code;
    }
    this.givenGroups.set(turn, copy.querySelector("div"));
    return { found, ahead };
  }
}
