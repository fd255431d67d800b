// After a swap, htmx gives the focus to the element with the same id. A link that can vanish, as Next does on
// the last page, names in `data-focus-heir` the id of the element that takes the focus then.

let heir;

document.addEventListener("htmx:beforeSwap", () => {
  heir = document.activeElement.dataset.focusHeir;
});

document.addEventListener("htmx:afterSettle", () => {
  if (heir && document.activeElement === document.body) document.getElementById(heir)?.focus({ preventScroll: true });
  // A new page of a list is shown from its top, but someone at the keyboard must still see their place.
  requestAnimationFrame(() => document.querySelector(".paging :focus-visible")?.scrollIntoView({ block: "nearest" }));
});
