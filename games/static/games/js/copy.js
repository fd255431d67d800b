// A button with `data-copy` copies the text of the element that it names.
// With `data-share` too, it opens the share sheet where there is one.
// A hidden element is shown only if the player has to copy its text by hand.

const VERDICT_MS = 5000;
const sentences = document.body.dataset;

/** Says whether the sheet opened. A player who closes it wants no copy either. */
async function share(text) {
  try {
    await navigator.share({ text });
    return true;
  } catch (error) {
    return error.name === "AbortError";
  }
}

async function copy(source) {
  try {
    await navigator.clipboard.writeText(source.textContent);
    return sentences.copied;
  } catch {
    // Plain HTTP has no clipboard API, so select the text and copy it the older way.
    const wasHidden = source.hidden;
    source.hidden = false;
    getSelection().selectAllChildren(source);
    if (document.execCommand("copy")) {
      source.hidden = wasHidden;
      return sentences.copied;
    }
    source.scrollIntoView({ block: "nearest" });
    return sentences.selected;
  }
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const source = document.getElementById(button.dataset.copy);
  if ("share" in button.dataset && navigator.share && (await share(source.textContent))) return;
  button.dataset.label ??= button.textContent;
  button.textContent = await copy(source);
  // The text may change, as a review's link does, so the button must not say "Copied" for ever.
  setTimeout(() => (button.textContent = button.dataset.label), VERDICT_MS);
});
