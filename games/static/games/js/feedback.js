// Answers the player with sound and motion. It follows the events that play.js dispatches on #play.

import { CARD } from "./selection.js";
import { playSound } from "./sound.js";

const play = document.getElementById("play");
const sound = (name) => "sound" in play.dataset && playSound(name);

/** The cards of a miss stay marked until the next pick, to be read beside the reason. */
function markMiss(codes) {
  for (const card of document.querySelectorAll(CARD)) {
    card.toggleAttribute("data-missed", codes.includes(card.dataset.card));
  }
}

function shake(card) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  card.firstElementChild.animate({ marginLeft: ["0", "-4px", "4px", "0"] }, 180);
}

play.addEventListener("pick", () => {
  markMiss([]);
  sound("pick");
});

play.addEventListener("find", () => {
  markMiss([]);
  sound("find");
});

play.addEventListener("miss", ({ detail }) => {
  markMiss(detail.codes);
  play.querySelectorAll("[data-missed]").forEach(shake);
  sound("miss");
});

play.addEventListener("ended", () => document.getElementById("result") && sound("end"));
