"""One result: its finds against the clock, and how it stands against the player's earlier ones."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import date
from statistics import fmean
from typing import NamedTuple

from django.db.models import Q

from games import days
from games.engine import MODES, Cards
from games.models import Best, Game, Period, RankedBy
from games.occasions import penalty_ms

from .averages import Averages, averages_of, latest_attempts
from .moves import StoredFind, best_before, finds_of, results_before

MOST_GAMES_OF_A_DAY = 100
_SHOWN_OF_A_GAME = (
    *("uuid", "mode", "occasion", "status", "turn", "time_ms", "score"),
    *("practice", "held", "void"),
)
_PLAYED = Game.objects.played().only(*_SHOWN_OF_A_GAME).order_by("-ended_at", "-pk")


def pace_of(game: Game) -> list[int]:
    """The clock in milliseconds at each find, with the penalties that had been paid by then."""
    return pace_of_finds(game, finds_of(game))


def pace_of_finds(game: Game, finds: list[StoredFind]) -> list[int]:
    """The same, for whoever has read the game's finds already."""
    missed_on = sorted(game.misses.values_list("turn", flat=True)) if game.miss_count else []
    return [
        find.at_ms + penalty_ms(game, bisect_right(missed_on, turn))
        for turn, find in enumerate(finds)
    ]


def best_pace(player_id: int, mode: str) -> list[int]:
    """The pace of the player's best game in the mode. It is empty until there is one."""
    bests = Best.objects.filter(player=player_id, mode=mode, period=Period.ALL)
    best = bests.filter(ranked_by=RankedBy.SINGLE).select_related("game").first()
    return pace_of(best.game) if best else []


def timed_finds(game: Game) -> list[tuple[Cards, int]]:
    """The cards and the time of each find, in order."""
    return [(find.cards, find.find_ms) for find in finds_of(game)]


def is_still_best(game: Game) -> bool:
    return game.bests.filter(period=Period.ALL, ranked_by=RankedBy.SINGLE).exists()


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
    best = best_before(game)
    recent = [mode.measure(finds, time_ms) for finds, time_ms in results_before(game)]
    mean = fmean(recent) if recent else None
    rise = 0 if mean is None else mode.measure(game.turn, game.time_ms or 0) - mean
    return Comparison(
        previous_best=best,
        is_best=best is None or (game.score or 0) < (best.score or 0),
        recent_count=len(recent),
        recent_mean=mean,
        gain=rise if mode.ranks_by_finds else -rise,
    )


class DayOfPlay(NamedTuple):
    games: list[Game]
    """Newest first."""

    has_more: bool
    averages: list[Averages]
    """As they stand now, or stood when the day was over."""


def day_of_play(game: Game, day: date) -> DayOfPlay:
    """The player's games on `day` in this game's mode, but for those left before any claim."""
    so_far = Q(player=game.player_id, mode=game.mode, ended_at__lt=days.end_of(day))
    that_day = _PLAYED.filter(so_far, ended_at__gte=days.end_of(day - days.DAY))
    games = list(that_day[: MOST_GAMES_OF_A_DAY + 1])
    attempts = latest_attempts(so_far) if game.mode in MODES else []
    return DayOfPlay(
        games=games[:MOST_GAMES_OF_A_DAY],
        has_more=len(games) > MOST_GAMES_OF_A_DAY,
        averages=averages_of(attempts, game.rules) if attempts else [],
    )
