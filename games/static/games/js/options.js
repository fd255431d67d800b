// The sound switch, and the menu that holds it on a narrow screen.

import { showNotice } from "./answers.js";
import { csrfToken } from "./csrf.js";
import { playSound } from "./sound.js";

const play = document.getElementById("play");
const more = document.getElementById("more");
const soundSwitch = document.getElementById("sound");

const hasSound = () => "sound" in play.dataset;
const setOpen = (isOpen) => more.setAttribute("aria-expanded", isOpen);
const isOpen = () => more.getAttribute("aria-expanded") === "true";

// One save at a time, so that the last press is the one that is kept.
let saving = Promise.resolve();

async function save(sound) {
  const response = await fetch(`${play.dataset.url}sound/`, {
    method: "POST",
    headers: { "X-CSRFToken": csrfToken() },
    body: new URLSearchParams({ sound, stamp: play.dataset.stamp }),
  });
  play.dataset.stamp = (await response.json()).stamp;
}

soundSwitch.addEventListener("click", () => {
  const sound = play.toggleAttribute("data-sound");
  if (sound) playSound("find");
  saving = saving.then(() => save(sound)).catch(() => showNotice(soundSwitch.dataset.unsaved));
});
new MutationObserver(() => soundSwitch.setAttribute("aria-checked", hasSound())).observe(play, {
  attributeFilter: ["data-sound"],
});

more.addEventListener("click", () => setOpen(!isOpen()));
play.addEventListener("pick", () => setOpen(false));
for (const type of ["pointerdown", "focusin"]) {
  play.addEventListener(type, ({ target }) => target.closest("#more, #options, dialog") || setOpen(false));
}
play.addEventListener("keydown", ({ key, target }) => {
  if (key !== "Escape" || !isOpen() || target.closest("dialog")) return;
  setOpen(false);
  more.focus();
});
