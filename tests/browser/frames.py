"""Plays a game, and compares the frame after each last pick with the board after its reply."""

from typing import NamedTuple

# Each claim is kept from the network until that frame has been read, so no reply can be in it.
_PLAY = """async (seed) => {
  const { faultsOf } = await import("/static/games/js/rules.js");
  const play = document.getElementById("play");
  const size = Number(play.dataset.claimSize);
  const cardsIn = (group) => [...document.querySelectorAll(`${group} button[data-card]`)];
  const codesIn = (group) => cardsIn(group).map((card) => card.dataset.card);
  const groups = (codes, count) => count === 0 ? [[]] : codes.flatMap((code, index) =>
    groups(codes.slice(index + 1), count - 1).map((rest) => [code, ...rest]));
  const send = XMLHttpRequest.prototype.send;
  let release;
  XMLHttpRequest.prototype.send = function (body) { release = () => send.call(this, body); };

  const finds = [];
  while (play.isConnected) {
    const [before, links] = [codesIn("#board"), codesIn("#chain")];
    const claims = groups([...links, ...before], size).filter((codes) => !faultsOf(codes, links));
    seed = (seed * 48271) % 2147483647;
    const began = performance.now();
    for (const code of claims[seed % claims.length]) {
      play.querySelector(`button[data-card="${code}"]`).click();
    }
    const ms = performance.now() - began;
    await new Promise(requestAnimationFrame);
    const [shown, faces] = [codesIn("#board"), cardsIn("#board").map((card) => card.firstChild)];
    const answered = new Promise((then) => play.addEventListener("answered", then, { once: true }));
    release();
    await answered;
    const redrawn = faces.filter((face) => !face.isConnected).length;
    finds.push([before, shown, codesIn("#board"), redrawn, ms]);
  }
  return finds;
}"""


class Frames(NamedTuple):
    before: list[str]
    shown: list[str]
    """The board in the frame after the last pick."""

    after: list[str]
    """The board after the reply. It is empty if the game has ended."""

    redrawn: int
    """How many of the cards in that frame the reply took away or drew again."""

    picking_ms: float

    @property
    def waited(self):
        return self.shown != self.after

    @property
    def took_back(self):
        """Whether the reply undid or repeated anything that was drawn ahead of it."""
        return bool(self.after and self.shown != self.before and self.redrawn)


def play_by_frames(page, seed):
    """The page's cards must be face up, with no request under way."""
    return [Frames(*find) for find in page.evaluate(_PLAY, seed)]
