// @ts-nocheck
// Draws the last claim in the message's place. Screen readers keep the message.

import { inSeconds } from "./clock.js";
import { pairsOf, thirdOf } from "./rules.js";

const FIND_SHOWN_MS = 2000;
const FLIGHT_MS = 450;
// More than this cannot be taken in at a glance.
const FAULTS_SHOWN = 2;
const FEATURES = [0, 1, 2, 3];
const [NUMBER, SHAPE, SHADING, COLOUR] = FEATURES;

const note = document.getElementById("note");
const words = note.dataset;

let timer;

export function clearNote() {
  show("");
}

export function showFind(codes, findMs, { isStill }) {
  const cards = row(codes);
  show("find", cards, make("b", "time", inSeconds(words.time, findMs)));
  timer = setTimeout(clearNote, FIND_SHOWN_MS);
  if (!isStill) codes.forEach((code, index) => fly(cards.children[index], faceOf(code)));
}

export function showMiss(codes, faults) {
  const draw = !faults.length ? drawBrokenChain : codes.length > 3 ? drawPairs : drawClash;
  show("miss", make("b", "cost", words.cost), ...draw(codes, faults));
}

function show(kind, ...parts) {
  clearTimeout(timer);
  note.className = kind;
  note.replaceChildren(...parts);
}

/** The note lies under the table, so a copy slides out from behind the card that took its slot. */
function fly(copy, face) {
  const [from, to] = [face, copy].map((one) => one.getBoundingClientRect());
  const x = from.x + from.width / 2 - (to.x + to.width / 2);
  const y = from.y + from.height / 2 - (to.y + to.height / 2);
  const size = Math.min(from.width, from.height) / to.width;
  const inSlot = `translate(${x}px, ${y}px) rotate(${from.width > from.height ? 90 : 0}deg)`;
  const frames = [
    { transform: `${inSlot} scale(${size})` },
    { transform: `${inSlot} scale(${size * 1.12})`, offset: 0.2, easing: "ease-in-out" },
    { transform: "none" },
  ];
  copy.animate(frames, FLIGHT_MS);
}

/** The cards, then each feature at fault on its own, with the odd one ringed. */
function drawClash(codes, faults) {
  const isOdd = (code, feature) => codes.every((other) => other === code || other[feature] !== code[feature]);
  const sorted = [...codes].sort((a, b) => isOdd(a, faults[0]) - isOdd(b, faults[0]));
  const samples = (feature) => sorted.map((code) => sample(feature, Number(code[feature]), isOdd(code, feature)));
  return [row(sorted, (code) => isOdd(code, faults[0])), list(faults, samples)];
}

/** The fault of pairs lies in their third cards, so the samples are of what each pair needs. */
function drawPairs(codes, faults) {
  const pairs = pairsOf(codes);
  const samples = (feature) => {
    const needs = pairs.map((pair) => Number(thirdOf(...pair)[feature]));
    if (needs.length === 2) return [sample(feature, needs[0]), "≠", sample(feature, needs[1])];
    return needs.map((need) => sample(feature, need, needs.indexOf(need) === needs.lastIndexOf(need)));
  };
  return [...pairs.map((pair) => row(pair)), list(faults, samples)];
}

function drawBrokenChain(codes) {
  return [row(codes, (code) => faceOf(code).closest("#chain")), make("span", "", words.chain)];
}

function row(codes, isRinged = () => false) {
  const copies = codes.map((code) => {
    const copy = faceOf(code).cloneNode(true);
    copy.classList.toggle("odd", Boolean(isRinged(code)));
    return copy;
  });
  return make("span", "card-row", ...copies);
}

function list(faults, samples) {
  const names = words.features.split("|");
  const fault = (feature) => make("span", "fault", make("b", "", names[feature]), ...samples(feature));
  return make("span", "faults", ...faults.slice(0, FAULTS_SHOWN).map(fault));
}

/** One feature of a card, with the other three left out. */
function sample(feature, value, isOdd) {
  const chip = make("span", isOdd ? "sample odd" : "sample");
  // The cards on the table follow a palette that was changed since the page was drawn.
  const ink = faceOf(value)?.getAttribute("color") ?? words.inks.split(" ")[value];
  const patch = (id, colour) =>
    `<svg class="patch" viewBox="-15 -15 30 30" color="${colour}"><use href="#symbol-0${id}"/></svg>`;
  chip.innerHTML = {
    [NUMBER]: value + 1,
    [SHAPE]: `<svg viewBox="-48 -48 96 96"><use href="#symbol-${value}0"/></svg>`,
    [SHADING]: patch(value, "#222"),
    [COLOUR]: patch(0, ink),
  }[feature];
  return chip;
}

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** The drawing on a card of the table whose code ends like this. */
function faceOf(code) {
  return document.querySelector(`#table :is([data-card$="${code}"], [data-given$="${code}"]) .face`);
}
