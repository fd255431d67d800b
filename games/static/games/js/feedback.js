// Answers the player with pictures, sound and motion. It follows the events that play.js dispatches on #play.

import "./options.js";
import { clearNote, showFind, showMiss } from "./note.js";
import { findMs, setFinds } from "./progress.js";
import { CARD } from "./selection.js";
import { playSound } from "./sound.js";

const play = document.getElementById("play");
const message = document.getElementById("message");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const sound = (name) => "sound" in play.dataset && playSound(name);

/** The cards of a miss stay marked until the next pick, to be read beside the reason. */
function markMiss(codes) {
  for (const card of document.querySelectorAll(CARD)) {
    card.toggleAttribute("data-missed", codes.includes(card.dataset.card));
  }
}

function shake(card) {
  if (reducedMotion.matches) return;
  card.firstElementChild.animate({ marginLeft: ["0", "-4px", "4px", "0"] }, 180);
}

play.addEventListener("pick", () => {
  markMiss([]);
  sound("pick");
});

play.addEventListener("find", ({ detail }) => {
  markMiss([]);
  // A slow reply would leave the last miss's sentence to follow the find's picture.
  message.querySelector(".miss")?.setAttribute("hidden", "");
  showFind(detail.codes, findMs(), { isStill: reducedMotion.matches });
  setFinds(detail.turn);
  sound("find");
});

play.addEventListener("miss", ({ detail }) => {
  markMiss(detail.codes);
  play.querySelectorAll("[data-missed]").forEach(shake);
  showMiss(detail.codes, detail.faults);
  sound("miss");
});

// Any other news, such as a hint or a pause, needs the note's place.
new MutationObserver(() => message.querySelector(".find, .miss") || clearNote()).observe(message, { childList: true });

play.addEventListener("ended", () => document.getElementById("result") && sound("end"));
