// Guards a sheet of sign-in cards: it asks before an unprinted one is left, and drops cards that have ended.

const sheet = document.getElementById("sheet");
let isPrinted = false;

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

addEventListener("afterprint", () => (isPrinted = true));
addEventListener("beforeunload", (event) => {
  if (!isPrinted && sheet.children.length) event.preventDefault();
});
