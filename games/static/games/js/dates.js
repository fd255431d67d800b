// Writes each moment in the viewer's own zone, with the page's words, and drops a zone that is theirs already.

const words = document.body.dataset;
const twoDigits = (number) => String(number).padStart(2, "0");

function written(moment) {
  const day = words.dayPattern
    .replace("{day}", moment.getDate())
    .replace("{month}", words.months.split("|")[moment.getMonth()])
    .replace("{year}", moment.getFullYear());
  return `${day}, ${twoDigits(moment.getHours())}:${twoDigits(moment.getMinutes())}`;
}

// An offset such as "+0530".
function isOwnOffset(offset) {
  return Math.trunc(offset / 100) * 60 + (offset % 100) === -new Date().getTimezoneOffset();
}

export function showLocalDates() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    time.textContent = written(new Date(time.dateTime));
  }
  for (const note of document.querySelectorAll("[data-site-offset]")) {
    note.hidden = isOwnOffset(Number(note.dataset.siteOffset));
  }
}
