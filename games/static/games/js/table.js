// Brings the cards on show into line with a position, and touches nothing that is right already.

/** `confirmed` has the server's drawing of each card. Returns whether anything changed. */
export function draw({ turn, cards, links, given }, { buttons, givenGroups }) {
  const board = document.getElementById("board");
  // A page that Back has brought out of the cache clears its table while it reloads.
  if (!board) return false;
  const hadFocus = board.contains(document.activeElement);
  const changes = [
    drawSlots(board, "slot", cards, buttons),
    drawSlots(document.getElementById("chain"), "link", links, buttons),
    drawGiven(board, given, givenGroups.get(turn)),
  ];
  if (hadFocus && !board.contains(document.activeElement)) board.lastElementChild.focus();
  return changes.includes(true);
}

// A slot keeps its button, and so the focus, and the rest of the press that changed its card.
function drawSlots(group, prefix, codes, buttons) {
  if (!group) return false;
  const slots = [...group.children];
  if (slots.map((slot) => slot.dataset.card).join() === codes.join()) return false;
  for (const slot of slots.slice(codes.length)) slot.remove();
  codes.forEach((code, index) => {
    if (slots[index]?.dataset.card === code) return;
    const button = buttons.get(code).cloneNode(true);
    const slot = slots[index] ?? group.appendChild(button.cloneNode());
    for (const name of ["hx-swap-oob", "data-missed"]) slot.removeAttribute(name);
    slot.id = `${prefix}-${index}`;
    slot.dataset.card = code;
    slot.setAttribute("aria-label", button.getAttribute("aria-label"));
    slot.replaceChildren(...button.children);
  });
  return true;
}

function drawGiven(board, codes, group) {
  const shown = [...document.querySelectorAll("[data-given]")].map((card) => card.dataset.given);
  if (shown.join() === codes.join()) return false;
  document.getElementById("given")?.remove();
  if (group) board.before(Object.assign(group.cloneNode(true), { id: "given" }));
  return true;
}
