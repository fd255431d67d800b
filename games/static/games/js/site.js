// What every page needs: local dates, countdowns, copy buttons and the key for the next game.

import { csrfToken } from "./csrf.js";
import { showNotice } from "./notice.js";

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const deadlines = new WeakMap();

function showLocalDates() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    time.textContent = dates.format(new Date(time.dateTime));
  }
}

function showCountdowns() {
  for (const span of document.querySelectorAll("[data-countdown]")) {
    if (!deadlines.has(span)) deadlines.set(span, Date.now() + span.dataset.countdown * 1000);
    const minutes = Math.max(0, Math.ceil((deadlines.get(span) - Date.now()) / 60_000));
    const hours = minutes >= 60 ? `${Math.floor(minutes / 60)} h ` : "";
    span.textContent = `${hours}${minutes % 60} min`;
  }
}

async function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  try {
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = "Copied";
  } catch {
    // Plain HTTP has no clipboard API.
    getSelection().selectAllChildren(source);
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
  }
}

function refresh() {
  showLocalDates();
  showCountdowns();
}

refresh();
setInterval(showCountdowns, 10_000);
document.addEventListener("htmx:afterSettle", refresh);

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (button) copy(button);
});

document.addEventListener("keydown", (event) => {
  const form = document.getElementById("next-game");
  if (!form || event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  // On a link, the browser's own meaning wins: open it in a new tab.
  if (event.target.closest("a")) return;
  event.preventDefault();
  if (!event.repeat) form.requestSubmit();
});

// Signing in from another tab changes the token after this page was drawn.
document.addEventListener("submit", ({ target }) => {
  const field = target.elements.csrfmiddlewaretoken;
  if (field && csrfToken()) field.value = csrfToken();
});

// htmx shows nothing when a link fails to load. The board's outbox reports for itself.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.requestConfig.verb !== "get") return;
  const { successful, xhr } = detail;
  if (successful || xhr.status) showNotice(successful ? "" : xhr.responseText.slice(0, 200));
});
for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail }) => {
    if (detail.requestConfig.verb === "get") showNotice("Can't reach the server. Try again.");
  });
}
