// Replays a rival's finds beside the progress bar, by this game's clock. So a pause stops the rival,
// and a miss lets it gain.

const play = document.getElementById("play");
const clock = document.getElementById("clock");
const rival = document.getElementById("rival");
const count = document.getElementById("rival-count");
const pace = rival.dataset.pace.split(" ").map(Number);
const limitMs = Number(rival.dataset.limit);

let ownFinds = Number(rival.dataset.ownFinds);
let readClock = () => Number(document.getElementById("state").dataset.clock);
let timer;

const playedMs = () => (limitMs ? limitMs - readClock() : readClock());

function show() {
  const now = playedMs();
  const finds = pace.filter((ms) => ms <= now).length;
  // A timed game has no last find, so its lane is as long as the better score.
  const length = limitMs ? Math.max(pace.length, ownFinds) : document.getElementById("progress").max;
  rival.dataset.finds = finds;
  rival.style.setProperty("--rival", finds / length);
  rival.style.setProperty("--own", ownFinds / length);
  count.textContent = !limitMs && finds === pace.length ? rival.dataset.finished : finds;
}

function follow(isRunning) {
  clearTimeout(timer);
  // A rival that ran by itself would be a clock. With the clock hidden, it moves only at the player's finds.
  if (clock.hidden) return;
  show();
  const now = playedMs();
  const next = pace.find((ms) => ms > now);
  if (isRunning && next) timer = setTimeout(follow, next - now, true);
}

play.addEventListener("tick", ({ detail }) => {
  readClock = detail.read;
  follow(detail.isRunning);
});
play.addEventListener("progress", ({ detail }) => {
  ownFinds = detail.finds;
  show();
});
play.addEventListener("ended", () => clearTimeout(timer));

show();
