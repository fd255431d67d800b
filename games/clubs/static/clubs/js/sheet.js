// Guards a sheet of sign-in cards: it asks before the sheet is left, and drops cards that have ended.

const sheet = document.getElementById("sheet");
let mayLeave = false;

async function dropEndedCards() {
  let numbers;
  try {
    ({ numbers } = await (await fetch(sheet.dataset.working, { signal: AbortSignal.timeout(3000) })).json());
  } catch {
    // The cards cannot be had again, so they stay unless the server says that they have ended.
    return;
  }
  for (const card of [...sheet.children]) {
    if (numbers.includes(Number(card.dataset.number))) continue;
    card.remove();
    document.getElementById("ended-cards").hidden = false;
  }
}

document.getElementById("print").addEventListener("click", async () => {
  await dropEndedCards();
  print();
});
// Printing from the browser's menu cannot wait for an answer, so ask whenever the organiser comes back.
addEventListener("focus", dropEndedCards);
addEventListener("pageshow", ({ persisted }) => persisted && dropEndedCards());

// A browser reports printing and cancelling alike, so only the organiser knows whether the cards are safe.
const needsAsking = () => !mayLeave && sheet.children.length > 0;

// An iPad never asks at `beforeunload`, and other browsers cannot say there what would be lost.
document.addEventListener("click", (event) => {
  const leaves = event.target.closest("a[href]:not([href^='#'])") && !(event.ctrlKey || event.metaKey || event.shiftKey);
  if (!leaves || !needsAsking()) return;
  mayLeave = confirm(sheet.dataset.question);
  if (!mayLeave) event.preventDefault();
});
addEventListener("beforeunload", (event) => needsAsking() && event.preventDefault());
addEventListener("pagehide", () => (mayLeave = true));
