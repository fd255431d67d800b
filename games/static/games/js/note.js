// The picture of the last claim. It takes the message's place on screen, and screen readers keep the message.

export const note = document.getElementById("note");

let timer;

/** Without `forMs` it stays until it is replaced. With no parts, the message comes back. */
export function showNote(kind, parts = [], forMs = 0) {
  clearTimeout(timer);
  note.className = kind;
  note.replaceChildren(...parts);
  if (forMs) timer = setTimeout(showNote, forMs, "");
}

export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** The drawing on a card of the table whose code ends like this. */
export function faceOf(code) {
  return document.querySelector(`#table :is([data-card$="${code}"], [data-given$="${code}"]) .face`);
}
