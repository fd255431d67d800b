// Shows a choice of colours or theme before it is saved, and sees that no choice is lost unnoticed.

const form = document.getElementById("settings");
const preview = document.getElementById("preview");

function showChoices() {
  const { colours, theme, colour_1, colour_2, colour_3 } = form.elements;
  const own = [colour_1.value, colour_2.value, colour_3.value];
  const inks = preview.getAttribute(`data-${colours.value}`)?.split(" ") ?? own;
  preview.querySelectorAll(".face").forEach((face, index) => face.setAttribute("color", inks[index]));
  document.documentElement.dataset.theme = theme.value;
}

form.addEventListener("input", showChoices);
// After Back or a reload, a browser puts unsaved choices back with no event of their own.
addEventListener("pageshow", showChoices);

// The server names the colours, in its reply to each change.
document.addEventListener("htmx:oobAfterSwap", () => {
  const usual = document.getElementById("colour-names").dataset.usual.split("|");
  usual.forEach((name, index) => (form.elements[`colour_name_${index + 1}`].placeholder = name));
});

const firstError = form.querySelector(".errorlist");
let isSaving = false;

// A refused form comes back with the unsaved choices as its defaults.
function isUnsaved() {
  const differs = (field) =>
    field.matches("[type=checkbox], [type=radio]")
      ? field.checked !== field.defaultChecked
      : field.value !== field.defaultValue;
  return Boolean(firstError) || [...form.querySelectorAll("input, textarea")].some(differs);
}

function showIfSaved() {
  isSaving = false;
  for (const part of document.querySelectorAll("[data-if-saved]")) part.hidden = isUnsaved();
  for (const part of document.querySelectorAll("[data-if-unsaved]")) part.hidden = !isUnsaved();
}

form.addEventListener("input", showIfSaved);
addEventListener("pageshow", showIfSaved);
form.addEventListener("submit", () => (isSaving = true));
document.getElementById("save-and-return")?.addEventListener("click", () => form.requestSubmit(form.back_to_game));

// site.js hides the page of a shared tablet's last player, which must go without a question.
addEventListener("beforeunload", (event) => {
  if (isUnsaved() && !isSaving && !document.body.hidden) event.preventDefault();
});

form.querySelector("[aria-invalid=true]")?.focus({ preventScroll: true });
firstError?.scrollIntoView({ block: "center" });
