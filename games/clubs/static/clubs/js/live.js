// Keeps the polls of a live panel light and quiet. A poll that fails is simply made again.

import { isOurAnswer } from "../../games/js/answers.js";

for (const panel of document.querySelectorAll("[data-live]")) {
  panel.addEventListener("htmx:configRequest", (event) => {
    if (document.hidden) event.preventDefault();
    event.detail.parameters.seen = panel.firstElementChild.dataset.seen;
  });

  panel.addEventListener("htmx:beforeOnLoad", (event) => {
    const { status } = event.detail.xhr;
    const isOurs = isOurAnswer(event.detail);
    if (!isOurs || status !== 200) event.preventDefault();
    // The viewer may no longer see this, and the page will say why.
    if (isOurs && [403, 404].includes(status)) location.reload();
  });

  // site.js would put a notice on the screen for each of these.
  for (const name of ["htmx:beforeOnLoad", "htmx:sendError", "htmx:timeout"]) {
    panel.addEventListener(name, (event) => event.stopPropagation());
  }
}
