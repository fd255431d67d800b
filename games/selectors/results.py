"""One result: its finds, and how it stands against the same player's earlier ones."""

from dataclasses import dataclass
from statistics import fmean

from games.engine import Cards
from games.models import Game

RECENT_GAMES = 10


def timed_finds(game: Game) -> list[tuple[Cards, int]]:
    """The cards and the time of each find, in order."""
    return list(game.finds.order_by("turn").values_list("cards", "find_ms"))


@dataclass(frozen=True)
class Comparison:
    previous_best: Game | None
    is_best: bool
    recent_count: int
    recent_mean: float | None
    gain: float
    """How much better than the recent mean, in the mode's unit. Negative if worse."""

    @property
    def is_better(self) -> bool:
        return self.gain >= 0

    @property
    def gap(self) -> float:
        return abs(self.gain)


def compare(game: Game) -> Comparison:
    """For a ranked game."""
    mode = game.rules
    earlier = Game.objects.ranked().filter(
        player=game.player_id, mode=game.mode, ended_at__lt=game.ended_at
    )
    best = earlier.best_first().first()
    latest = earlier.order_by("-ended_at").values_list("turn", "time_ms")[:RECENT_GAMES]
    recent = [mode.measure(finds, time_ms or 0) for finds, time_ms in latest]
    mean = fmean(recent) if recent else None
    rise = 0 if mean is None else mode.measure(game.turn, game.time_ms or 0) - mean
    return Comparison(
        previous_best=best,
        is_best=best is None or (game.score or 0) < (best.score or 0),
        recent_count=len(recent),
        recent_mean=mean,
        gain=rise if mode.ranks_by_finds else -rise,
    )
