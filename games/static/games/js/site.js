// Gives every page its local dates, copy buttons and midnight, and the keys that a game shares with the browser.

// A game's result arrives in the game's own page, so what it needs is loaded now, while the server is in reach.
import "./copy.js";
import { isOurAnswer, reasonIn, showNotice } from "./answers.js";
import { csrfToken } from "./csrf.js";
import { showLocalDates } from "./dates.js";
import { forgetOldClaims } from "./kept.js";
import { followMidnight } from "./midnight.js";

// The server writes these into base.html, in the page's language.
const sentences = document.body.dataset;

// htmx shows nothing when a link or a form fails. The board's outbox reports for itself.
function reportLink({ requestConfig }, text) {
  const { verb, elt } = requestConfig;
  if (verb === "get" || elt.hasAttribute("hx-post")) showNotice(text);
  // A part of the page that loads by itself has no link to press again.
  if (text && elt.matches("[hx-trigger=load]")) offerRetry(requestConfig);
}

function offerRetry({ verb, path, elt }) {
  // A second failure comes back to `reportLink`, which says all that the rejection does.
  const onclick = () => htmx.ajax(verb, path, { source: elt }).catch(() => {});
  const button = Object.assign(document.createElement("button"), { textContent: sentences.tryAgain, onclick });
  showNotice(sentences.partMissing);
  document.getElementById("notice").append(" ", button);
}

function refresh() {
  showLocalDates();
  followMidnight();
}

// On a shared tablet, an old tab or Back must not show, or play from, the last person's page.
function leaveIfHandedOver(event) {
  const now = document.cookie.match(/(?:^|; )tercet_handover=(\w+)/)?.[1];
  const { handover = now } = document.documentElement.dataset;
  if (!now || now === handover) return;
  // A page may ask to stay for as long as it is open, but Back must not bring it to the next person.
  if (document.querySelector("[data-outlasts-handover]") && !event.persisted) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  document.body.hidden = true;
  location.replace(document.querySelector(".brand").href);
}

for (const name of ["pageshow", "visibilitychange", "focus", "submit", "htmx:confirm"]) {
  addEventListener(name, leaveIfHandedOver, { capture: true });
}

refresh();
forgetOldClaims();
document.addEventListener("htmx:afterSettle", refresh);

document.addEventListener("keydown", (event) => {
  const form = document.getElementById("next-game");
  if (!form || event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  // On a link, the browser's own meaning wins: open it in a new tab.
  if (event.target.closest("a")) return;
  event.preventDefault();
  if (!event.repeat) form.requestSubmit();
});

// Firefox searches the page for a stray character, and its search box would take every key after it.
addEventListener("keydown", (event) => {
  const isCharacter = /^\S$/.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey);
  if (isCharacter && document.getElementById("play")) event.preventDefault();
});

// Signing in from another tab changes the token after this page was drawn.
document.addEventListener("submit", ({ target }) => {
  const field = target.elements.csrfmiddlewaretoken;
  if (field && csrfToken()) field.value = csrfToken();
});

// htmx would swap in, or obey, whatever a proxy answered in our place.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const isOurs = isOurAnswer(event.detail);
  if (!isOurs) event.preventDefault();
  reportLink(event.detail, isOurs ? reasonIn(event.detail) : sentences.unreachable);
});
for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail }) => reportLink(detail, sentences.unreachable));
}
