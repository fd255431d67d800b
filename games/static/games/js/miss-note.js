// Draws why a claim is a miss: its cards, then each feature at fault on its own, with the odd one ringed.

import { faceOf, make, note, showNote } from "./note.js";

const FEATURES = [0, 1, 2, 3];
const [NUMBER, SHAPE, SHADING, COLOUR] = FEATURES;
// More than this cannot be taken in at a glance.
const FAULTS_SHOWN = 2;
const words = note.dataset;

export function showMiss(codes, faults) {
  const cost = make("b", "cost", words.cost);
  const draw = codes.length > 3 ? drawPairs : faults.length ? drawClash : drawBrokenChain;
  showNote("miss", [cost, ...draw(codes, faults)]);
}

function drawClash(codes, faults) {
  const isOdd = (code, feature) => codes.every((other) => other === code || other[feature] !== code[feature]);
  const sorted = [...codes].sort((a, b) => isOdd(a, faults[0]) - isOdd(b, faults[0]));
  const samples = (feature) => sorted.map((code) => sample(feature, Number(code[feature]), isOdd(code, feature)));
  return [row(sorted, (code) => isOdd(code, faults[0])), list(faults, samples)];
}

/** An ultra's fault lies in the third cards, so the samples are of what each pair needs. */
function drawPairs(codes, faults) {
  const [a, b, c, d] = codes;
  const needs = ([one, other], feature) => (6 - one[feature] - other[feature]) % 3;
  const differences = ([left, right]) => FEATURES.filter((feature) => needs(left, feature) !== needs(right, feature));
  const pairings = [[[a, b], [c, d]], [[a, c], [b, d]], [[a, d], [b, c]]];
  const pairs = pairings.find((pairing) => `${differences(pairing)}` === `${faults}`);
  const samples = (feature) => {
    const [left, right] = pairs.map((pair) => sample(feature, needs(pair, feature)));
    return [left, "≠", right];
  };
  return [...pairs.map((pair) => row(pair)), list(faults, samples)];
}

function drawBrokenChain(codes) {
  return [row(codes, (code) => faceOf(code)?.closest("#chain")), make("span", "", words.chain)];
}

function row(codes, isRinged = () => false) {
  const copies = codes.filter(faceOf).map((code) => {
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
