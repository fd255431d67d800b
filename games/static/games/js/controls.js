// The buttons of the bar, its menu and its sound switch, and the settings that another tab may change.

import { showNotice } from "./answers.js";
import { csrfToken } from "./csrf.js";
import { playSound } from "./feedback.js";
import { byId, on, play, state, targetOf } from "./page.js";

const more = byId("more");
const soundSwitch = byId("sound");

export const startNextGame = () => /** @type {HTMLFormElement} */ (byId("next-game")).requestSubmit();

let hasAcceptedHelp = false;

/** For when the help that the player agreed to was never given. */
export function askAgainBeforeHelp() {
  hasAcceptedHelp = false;
}

/**
 * Sends a hint, pause, resume or give-up, or restarts, after asking the player if the button names a dialog.
 * @param {(move: string) => void} send
 */
export function listenToTools(send) {
  play.addEventListener("click", (event) => {
    const { move, confirm } = targetOf(event, "[data-move]")?.dataset ?? {};
    if (!move) return;
    const isHelp = move === "hint" || move === "pause";
    const isPracticeAlready = confirm === "confirm-practice" && "practice" in state();
    if (!confirm || (isHelp && hasAcceptedHelp) || isPracticeAlready) return send(move);

    const dialog = /** @type {HTMLDialogElement} */ (byId(confirm));
    dialog.returnValue = "";
    dialog.onclose = () => {
      if (dialog.returnValue !== "yes") return;
      hasAcceptedHelp ||= isHelp;
      if (move === "restart") startNextGame();
      else send(move);
    };
    dialog.showModal();
  });
}

const setMenuOpen = (/** @type {boolean} */ isOpen) => more.setAttribute("aria-expanded", String(isOpen));
const isMenuOpen = () => more.getAttribute("aria-expanded") === "true";

more.addEventListener("click", () => setMenuOpen(!isMenuOpen()));
on("pick", () => setMenuOpen(false));
for (const type of ["pointerdown", "focusin"]) {
  play.addEventListener(type, (event) => targetOf(event, "#more, #options, dialog") || setMenuOpen(false));
}
play.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !isMenuOpen() || targetOf(event, "dialog")) return;
  setMenuOpen(false);
  more.focus();
});

/** @param {boolean} isOn */
function setSound(isOn) {
  play.toggleAttribute("data-sound", isOn);
  soundSwitch.setAttribute("aria-checked", String(isOn));
}

/** @param {boolean} isOn */
async function saveSound(isOn) {
  const response = await fetch(`${play.dataset.url}sound/`, {
    method: "POST",
    headers: { "X-CSRFToken": csrfToken() },
    body: new URLSearchParams({ sound: String(isOn), stamp: String(play.dataset.stamp) }),
  });
  play.dataset.stamp = (await response.json()).stamp;
}

// One save at a time, so that the last press is the one that is kept.
let saving = Promise.resolve();

soundSwitch.addEventListener("click", () => {
  const isOn = !("sound" in play.dataset);
  setSound(isOn);
  playSound("find");
  saving = saving.then(() => saveSound(isOn)).catch(() => showNotice(soundSwitch.dataset.unsaved));
});

// A reply brings this event, with the fields of `PlayPreferences`, if the settings have changed since the page came.
document.addEventListener("preferences", (/** @type {CustomEventInit} */ { detail }) => {
  const { wide: keysWide = "", tall: keysTall = "", chain: keysChain = "" } = detail.keys;
  const { stamp, orientation, board_shape: shape, card_size: cardSize } = detail;
  Object.assign(play.dataset, { stamp, orientation, shape, cardSize, keysWide, keysTall, keysChain });
  play.toggleAttribute("data-own-keys", detail.has_own_keys);
  play.classList.toggle("labelled", detail.key_labels);
  setSound(detail.sound);
  byId("clock").hidden = detail.hide_clock;
  document.documentElement.dataset.theme = detail.theme;
});
