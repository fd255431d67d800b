// Shows a choice of colours or theme before it is saved.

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
