// A second press would throw away the reply to the first. The server can repeat other answers, but
// not a sheet of cards, which it never stores.

// After this long the first press has probably failed, or was stopped, so another may try.
const PATIENCE_MS = 15_000;

for (const form of document.querySelectorAll("form[data-one-press]")) {
  const release = () => form.removeAttribute("aria-busy");
  form.addEventListener("submit", (event) => {
    if (form.hasAttribute("aria-busy")) return event.preventDefault();
    form.setAttribute("aria-busy", "true");
    setTimeout(release, PATIENCE_MS);
  });
  addEventListener("pageshow", release);
}
