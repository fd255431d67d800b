// Counts down to the site's midnight, and then loads a page that depends on the date again.

const TICK_MS = 5000;
const sentences = document.body.dataset;
let midnight = null;
let isLoading = false;

function showWait(minutes) {
  for (const span of document.querySelectorAll("[data-countdown]")) {
    span.textContent = (minutes < 60 ? sentences.minutesLeft : sentences.hoursLeft)
      .replace("{hours}", Math.floor(minutes / 60))
      .replace("{minutes}", minutes % 60);
  }
}

function isBusy() {
  const fields = [...document.querySelectorAll("textarea, input:not([type=checkbox], [type=radio])")];
  return document.querySelector("#play, dialog[open]") || fields.some((field) => field.value !== field.defaultValue);
}

async function turnTheDay() {
  for (const old of document.querySelectorAll("[data-old-day]")) old.hidden = true;
  for (const fresh of document.querySelectorAll("[data-new-day]")) fresh.hidden = false;
  if (isLoading || document.hidden || isBusy()) return;
  isLoading = true;
  // A device that has just woken may be offline, and a reload would trade the page for an error.
  const reply = await fetch(location.href, { method: "HEAD", signal: AbortSignal.timeout(TICK_MS) }).catch(() => null);
  if (reply?.ok && !isBusy()) location.reload();
  else isLoading = false;
}

function tick() {
  const minutes = Math.ceil((midnight - Date.now()) / 60_000);
  if (minutes > 0) showWait(minutes);
  else turnTheDay();
}

/** Starts the countdown, the first time that the page says it depends on the date. */
export function followMidnight() {
  const mark = document.querySelector("[data-midnight]");
  if (!mark || midnight !== null) return;
  // The server gives a wait and not a time, so a device whose clock is wrong still turns with the site.
  // The wall clock measures that wait, since it runs on during sleep.
  midnight = Date.now() + mark.dataset.midnight * 1000;
  setInterval(tick, TICK_MS);
  document.addEventListener("visibilitychange", tick);
  addEventListener("pageshow", tick);
  addEventListener("online", tick);
}
