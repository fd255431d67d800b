// @ts-nocheck
// Preset keys go by physical position, in the shape of the board. A player's own go by what they
// type. Arrows move the focus.

import { CARD } from "./page.js";

const tall = matchMedia("(orientation: portrait)");
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The `KeyboardEvent.code` of the key that has this character on a US keyboard. */
function positionOf(character) {
  if (/\d/.test(character)) return `Digit${character}`;
  return { "-": "Minus", ",": "Comma", ".": "Period", ";": "Semicolon", "/": "Slash" }[character] ?? `Key${character.toUpperCase()}`;
}

function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

function neighbourOf(card, [dx, dy]) {
  const [fromX, fromY] = centreOf(card);
  let nearest = card;
  let least = Infinity;
  for (const other of document.querySelectorAll(CARD)) {
    const [x, y] = centreOf(other);
    const ahead = (x - fromX) * dx + (y - fromY) * dy;
    const cost = ahead + 10 * Math.abs((x - fromX) * dy + (y - fromY) * dx);
    if (ahead > 1 && cost < least) [nearest, least] = [other, cost];
  }
  return nearest;
}

export class Keys {
  #cards = new Map();
  #printed = new Map();

  /** `layouts` is the game's dataset, which has no keys if the player turned them off. */
  constructor({ layouts, pick, clear }) {
    Object.assign(this, { layouts, pick, clear });
    document.addEventListener("keydown", (event) => this.#press(event));
    tall.addEventListener("change", () => this.assign());
    // Where the browser tells us, labels show what is printed on the player's own keys.
    navigator.keyboard?.getLayoutMap().then(
      (printed) => {
        this.#printed = printed;
        this.assign();
      },
      () => {},
    );
  }

  assign() {
    const { shape, keysTall, keysWide, keysChain } = this.layouts;
    const isTall = shape === "auto" ? tall.matches : shape === "columns";
    this.#cards.clear();
    for (const [group, characters] of [["#board", isTall ? keysTall : keysWide], ["#chain", keysChain]]) {
      document.querySelectorAll(`${group} button`).forEach((card, slot) => {
        const character = characters?.[slot];
        if (!character) return;
        const name = this.#areOwn ? character : positionOf(character);
        this.#cards.set(name, card);
        card.dataset.key = this.#printed.get(name) ?? character;
        card.setAttribute("aria-keyshortcuts", card.dataset.key);
      });
    }
  }

  get #areOwn() {
    return "ownKeys" in this.layouts;
  }

  #cardFor({ key, code }) {
    if (!this.#areOwn) return this.#cards.get(code);
    // On AZERTY a digit needs Shift, which nobody wants to hold while playing.
    return this.#cards.get(key.toLowerCase()) ?? this.#cards.get(code.match(/^Digit(\d)$/)?.[1]);
  }

  #press(event) {
    // Windows reports AltGr, which some characters need, as Ctrl and Alt.
    const isTyping = this.#areOwn && event.getModifierState("AltGraph");
    if (event.metaKey || ((event.ctrlKey || event.altKey) && !isTyping)) return;
    // A held Enter would pick and unpick a card, or press its way through a question.
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    if (!document.querySelector(CARD) || document.querySelector("dialog[open]")) return;
    const focused = event.target.closest(CARD);
    const card = this.#cardFor(event);
    if (card) {
      event.preventDefault();
      // A slot may be waiting for its card.
      if (!event.repeat && card.dataset.card) this.pick(card);
    } else if (event.key in ARROWS) {
      event.preventDefault();
      (focused ? neighbourOf(focused, ARROWS[event.key]) : document.querySelector(CARD)).focus();
    } else if (event.key === "Escape") {
      this.clear();
    } else if (event.key === " " && !event.target.closest("button, input, summary")) {
      event.preventDefault();
      this.clear();
    }
  }
}
