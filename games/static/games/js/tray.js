// Where found cards stay: lists the board's finds in its tray and counts them, without waiting for the server.

import { all, byId, on, play } from "./page.js";
import { shown } from "./play.js";
import { countClaims, pairsOf } from "./rules.js";
import { drawingOf } from "./table.js";

/** @import { Position } from "./forecast.js" */

// With fewer places than this, they get no bigger.
const USUAL_PLACES = 6;

const size = Number(play.dataset.claimSize);
const bar = /** @type {HTMLProgressElement} */ (byId("progress"));

/** @type {(tag: string, className: string, ...children: Node[]) => HTMLElement} */
function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** @param {Position} position */
function fill({ cards, found }) {
  const total = countClaims(cards, [], size);
  layPlaces(total);
  list(found);
  const words = String(found.length === 1 ? play.dataset.foundOne : play.dataset.foundOther);
  all("#state > span")[0].innerHTML = words.replace("{count}", `${found.length}`).replace("{all}", `${total}`);
  Object.assign(bar, { max: total, value: found.length });
}

/** @param {number} total */
function layPlaces(total) {
  const tray = byId("tray");
  if (tray.childElementCount === total) return;
  const blanks = () => Array.from({ length: size }, () => make("span", "blank"));
  tray.replaceChildren(...Array.from({ length: total }, () => make("div", "", make("span", "card-row", ...blanks()))));

  const places = Math.max(total, USUAL_PLACES);
  const columns = { tall: Math.round(Math.sqrt(places / 4)), wide: Math.round(Math.sqrt(places / 1.5)) };
  for (const [shape, count] of Object.entries(columns)) {
    play.style.setProperty(`--${shape}-tray-columns`, `${count}`);
    play.style.setProperty(`--${shape}-tray-rows`, `${Math.ceil(places / count)}`);
  }
}

/**
 * A find that is listed already keeps its place.
 * @param {string[]} found
 */
function list(found) {
  const listed = () => all("#found li");
  for (const item of listed()) if (!found.includes(String(item.dataset.name))) item.remove();
  const names = listed().map((item) => item.dataset.name);
  byId("found").append(...found.filter((name) => !names.includes(name)).map(itemFor));
}

/** @param {string} name */
function itemFor(name) {
  const codes = name.split(",");
  const cards = (size % 2 ? codes : pairsOf(codes).flat()).map(drawingOf);
  const row = make("span", "card-row", ...cards.flatMap((card) => all(".face", card)));
  row.setAttribute("role", "img");
  row.setAttribute("aria-label", cards.map((card) => card.getAttribute("aria-label")).join(play.dataset.betweenNames));
  const item = make("li", "", row);
  item.dataset.name = name;
  return item;
}

const fillFromShown = () => shown && document.getElementById("tray") && fill(shown);

on("draw", fill);
// feedback.js has just set the bar to the finds of the whole game.
on("progress", fillFromShown);
fillFromShown();
