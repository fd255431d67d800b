// Carries a found set off the board, and says how long it took.

import { inSeconds } from "./clock.js";
import { faceOf, make, note, showNote } from "./note.js";

const SHOWN_MS = 2000;
const FLIGHT_MS = 450;

export function showFind(codes, findMs, { isStill }) {
  const faces = codes.map(faceOf).filter(Boolean);
  const copies = faces.map((face) => face.cloneNode(true));
  const time = make("b", "time", inSeconds(note.dataset.time, findMs));
  showNote("find", [make("span", "card-row", ...copies), time], SHOWN_MS);
  if (!isStill) copies.forEach((copy, index) => fly(copy, faces[index]));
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
