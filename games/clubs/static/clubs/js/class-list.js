// Keeps a teacher's work on a class list from being lost. Only the server reads the list.

/** @param {string} text */
function linesOf(text) {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

function namesBox() {
  return /** @type {HTMLTextAreaElement} */ (document.getElementById("id_names"));
}

function namesakeBoxes() {
  return [.../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("#known input"))];
}

/** Notes what the teacher has changed, and returns a function that does the same to the next names. */
function noteEdits() {
  const given = linesOf(namesBox().defaultValue);
  const typed = linesOf(namesBox().value);
  const written = typed.filter((line) => !given.includes(line));
  const removed = given.filter((line) => !typed.includes(line));
  const namesakes = namesakeBoxes().flatMap((box) => (box.checked ? box.value : []));
  return () => {
    for (const box of namesakeBoxes()) box.checked = namesakes.includes(box.value);
    const isEdited = typed.join() !== given.join();
    document.getElementById("edits-kept")?.toggleAttribute("hidden", !isEdited);
    const kept = linesOf(namesBox().defaultValue).filter((line) => ![...removed, ...written].includes(line));
    if (isEdited) namesBox().value = [...kept, ...written].join("\n");
  };
}

const review = document.getElementById("review");
review?.addEventListener("htmx:beforeSwap", () => {
  // The swap follows this event at once, and a microtask runs when it is over.
  queueMicrotask(noteEdits());
});

// The server refuses a request that is too large without reading it, so it could not give the list back.
const { mostBytes, tooLarge } = namesBox().dataset;
if (tooLarge) {
  namesBox().addEventListener("input", () => {
    const { size } = new Blob([namesBox().value.replaceAll("\n", "\r\n")]);
    namesBox().setCustomValidity(size > Number(mostBytes) ? tooLarge : "");
  });
}
