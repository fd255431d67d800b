// In a form, the chooser's heading follows the mode that is chosen, so that it is still right when folded.

for (const chooser of document.querySelectorAll(".mode-chooser.as-field")) {
  const [name, rule] = chooser.querySelectorAll("summary :is(b, .rule)");
  const showChoice = () => {
    const radio = /** @type {HTMLInputElement} */ (chooser.querySelector(":checked"));
    name.textContent = radio.parentElement?.textContent ?? "";
    rule.textContent = radio.dataset.rule ?? "";
  };
  chooser.addEventListener("change", showChoice);
  // Back and Reload bring back the choice that was made, with no event of its own.
  addEventListener("pageshow", showChoice);
}
