// Says how far the player is ahead of or behind a pace, which is the clock at each find of another game.

import { inSeconds } from "./clock.js";

const play = document.getElementById("play");
const split = document.getElementById("split");
const pace = split.dataset.pace.split(" ").map(Number);
const limitMs = Number(split.dataset.limit);

let finds = Number(split.dataset.finds);
let lastFindMs = Number(split.dataset.lastFind);
let readClock = () => 0;

const playedMs = () => (limitMs ? limitMs - readClock() : readClock());
// A deck that holds more sets than the other game's is raced against that game's end.
const paceAt = (count) => pace[Math.min(count, pace.length) - 1];

function show() {
  const atLastFind = finds ? lastFindMs - paceAt(finds) : -Infinity;
  // While the next find is overdue, the gap grows with the clock.
  const gap = Math.max(atLastFind, playedMs() - paceAt(finds + 1));
  if (limitMs && finds > pace.length) write("ahead", split.dataset.beyond.replace("{count}", finds - pace.length));
  else if (limitMs && finds === pace.length) writeGap(atLastFind);
  else if (finds || gap > 0) writeGap(gap);
}

function writeGap(ms) {
  const side = ms > 0 ? "behind" : "ahead";
  write(side, inSeconds(split.dataset[side], Math.abs(ms)));
}

function write(className, textContent) {
  Object.assign(split, { className, textContent });
}

function noteFinds(count) {
  [finds, lastFindMs] = [count, playedMs()];
  show();
}

play.addEventListener("tick", ({ detail }) => {
  readClock = detail.read;
  show();
});
play.addEventListener("progress", ({ detail }) => noteFinds(detail.finds));
