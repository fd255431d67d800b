// Follows the game find by find: it fills the progress bar, and times the find under way.

const play = document.getElementById("play");
const bar = document.getElementById("progress");
const isTimed = "timed" in bar.dataset;

let finds = Number(bar.dataset.finds);
let lookedMs = Number(bar.dataset.looked);
let lookingSince = null;

/** Like a stored find time, this leaves out pauses and penalties. */
export function findMs() {
  return lookedMs + (lookingSince === null ? 0 : Date.now() - lookingSince);
}

export function setFinds(count) {
  [finds, lookedMs] = [count, 0];
  lookingSince &&= Date.now();
  if (!isTimed) bar.value = finds;
  play.dispatchEvent(new CustomEvent("progress", { detail: { finds } }));
}

play.addEventListener("tick", ({ detail }) => {
  lookedMs = findMs();
  lookingSince = detail.isRunning ? Date.now() : null;
  if (isTimed) bar.value = bar.max - detail.read();
});

// The server may know of finds that this page did not see, such as those of another tab.
play.addEventListener("answered", () => {
  const turn = Number(document.getElementById("state")?.dataset.turn);
  if (turn > finds) setFinds(turn);
});
