"""One result: its finds, and how it stands against the same player's earlier ones."""

from dataclasses import dataclass
from statistics import fmean

from django.db.models import BigIntegerField, CharField, DateTimeField

from config.common.claim_sql import Given, Prepared, columns, instance
from games.engine import Cards
from games.models import Find, Game

RECENT_GAMES = 10

_EARLIER = Game.objects.ranked().filter(
    player=Given("player", BigIntegerField()),
    mode=Given("mode", CharField()),
    ended_at__lt=Given("ended_at", DateTimeField()),
)
_BEST = Prepared(_EARLIER.best_first().values_list(*columns(Game))[:1])
_RECENT = Prepared(_EARLIER.order_by("-ended_at").values_list("turn", "time_ms")[:RECENT_GAMES])
_FINDS = Prepared(
    Find.objects.filter(game=Given("game", BigIntegerField()))
    .order_by("turn")
    .values_list("cards", "find_ms")
)


def timed_finds(game: Game) -> list[tuple[Cards, int]]:
    """The cards and the time of each find, in order."""
    return [(cards, find_ms) for cards, find_ms in _FINDS.rows(game=game.pk)]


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
    earlier = {"player": game.player_id, "mode": game.mode, "ended_at": game.ended_at}
    best = next((instance(Game, row) for row in _BEST.rows(**earlier)), None)
    recent = [mode.measure(finds, time_ms) for finds, time_ms in _RECENT.rows(**earlier)]
    mean = fmean(recent) if recent else None
    rise = 0 if mean is None else mode.measure(game.turn, game.time_ms or 0) - mean
    return Comparison(
        previous_best=best,
        is_best=best is None or (game.score or 0) < (best.score or 0),
        recent_count=len(recent),
        recent_mean=mean,
        gain=rise if mode.ranks_by_finds else -rise,
    )
