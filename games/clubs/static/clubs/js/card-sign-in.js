// Takes a card's key out of the address, so that Back cannot offer it to the next child, and asks whose card it is.

import { csrfToken } from "../../games/js/csrf.js";

function readAddress() {
  const source = document.getElementById("scanned-card");
  const address = source.getAttribute("hx-post");
  const key = location.hash.slice(1);
  // "Skip to content" also puts a fragment in the address.
  if (key && document.getElementById(key)) return;
  history.replaceState(null, "", address);
  if (!key) return;
  // A form would stay in the history, and Back would send it again. site.js reports a failure.
  const request = { source, target: "body", values: { key, ask: "on" }, headers: { "X-CSRFToken": csrfToken() } };
  htmx.ajax("post", address, request).catch(() => {});
}

readAddress();
// A card that is scanned while this page is open changes only the fragment, and so loads nothing.
addEventListener("hashchange", readAddress);

// The question comes in the pupil's language, which may not be the browser's.
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  document.documentElement.lang = detail.xhr.getResponseHeader("Content-Language");
});

// Back may bring this page out of the browser's memory, with the last child's key still in its form.
addEventListener("pageshow", ({ persisted }) => persisted && location.replace(location.pathname));
