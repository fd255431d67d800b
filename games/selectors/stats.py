"""One player's figures in one mode. docs/players/stats.md defines each."""

from dataclasses import dataclass
from datetime import date, datetime
from statistics import fmean, median
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, OuterRef, Subquery

from accounts.models import User
from games import days
from games.engine import MODES, Mode
from games.models import Board, Find, Game, GameQuerySet
from games.occasions import usual_occasion

from .averages import LOOK_BACK, Attempt, Averages, averages_of, latest_attempts
from .set_kinds import Choice, SetKinds, set_kinds

MOST_GAMES_FOR_FINDS = 500


class Result(NamedTuple):
    ended_at: datetime
    value: int
    game: UUID


class FastestFind(NamedTuple):
    find_ms: int
    game: UUID
    turn: int


@dataclass(frozen=True)
class Stats:
    recent: list[Attempt]
    """Newest first: the window's games, and any earlier ones that an average needs."""

    window: list[Attempt]
    results: list[Result]
    """The finished games of the window, oldest first."""

    earlier_best: int | None
    """The best result from before the window."""

    best: float | None
    best_game: UUID | None
    best_ever: float | None
    earlier_best_game: UUID | None
    mean: float | None
    median: float | None
    unfinished: int
    turned_practice: int
    accuracy: float | None
    find_ms: float | None
    fastest: FastestFind | None
    """The quickest of the finds that `find_ms` is the mean of."""

    played_ms: int
    averages: list[Averages]
    finds: list[Choice]
    """Newest first."""

    finds_are_capped: bool
    set_kinds: SetKinds


def personal_stats(player: User, mode: Mode, last: int | None) -> Stats:
    """Over the `last` games that count, or over all of them."""
    games = Game.objects.filter(player=player, mode=mode.key)
    # A current average is of the latest games, even where the window is shorter than it.
    recent = latest_attempts(games, max(last, LOOK_BACK) if last else None)
    window = recent[:last]
    unaided = [game for game in window if not game.practice]
    finished = [(game, value) for game in window if (value := game.result(mode)) is not None]
    values = [value for _, value in finished]

    finds = sum(game.turn for game in unaided)
    claims = finds + sum(game.miss_count for game in unaided)
    choices = _choices({game.pk: game.uuid for game, _ in finished[:MOST_GAMES_FOR_FINDS]})
    earlier = _best_before(games, window[-1].ended_at) if window else None
    earlier_best = mode.measure(earlier.turn, earlier.time_ms or 0) if earlier else None
    return Stats(
        recent=recent,
        window=window,
        results=[Result(game.ended_at, value, game.uuid) for game, value in reversed(finished)],
        earlier_best=earlier_best,
        best=mode.best_of(values),
        best_game=_best_game([game for game, _ in reversed(finished)], mode),
        best_ever=mode.best_of(values if earlier_best is None else [*values, earlier_best]),
        earlier_best_game=earlier.uuid if earlier else None,
        mean=fmean(values) if values else None,
        median=median(values) if values else None,
        unfinished=len(unaided) - len(finished),
        turned_practice=len(window) - len(unaided),
        accuracy=100 * finds / claims if claims else None,
        find_ms=sum(game.last_find_ms for game in unaided) / finds if finds else None,
        fastest=_fastest_find(games, last) if finds else None,
        played_ms=sum(game.last_move_ms for game in unaided),
        averages=averages_of(recent, len(window), mode),
        finds=choices,
        finds_are_capped=len(finished) > MOST_GAMES_FOR_FINDS,
        set_kinds=set_kinds(choices),
    )


def _fastest_find(games: GameQuerySet, last: int | None) -> FastestFind | None:
    window = games.attempts().order_by("-ended_at", "-pk")[:last]
    finds = Find.objects.filter(game__in=window, game__practice=False)
    row = finds.order_by("find_ms", "-pk").values_list("find_ms", "game__uuid", "turn").first()
    return FastestFind(*row) if row else None


def _best_before(games: GameQuerySet, moment: datetime) -> Game | None:
    return games.filter(ended_at__lt=moment).ranked().best_first().first()


def _best_game(oldest_first: list[Attempt], mode: Mode) -> UUID | None:
    """Ties are broken as on a leaderboard."""
    if not oldest_first:
        return None
    return min(oldest_first, key=lambda game: mode.score(game.turn, game.time_ms or 0)).uuid


def _choices(games: dict[int, UUID]) -> list[Choice]:
    board = Board.objects.filter(game=OuterRef("game"), turn=OuterRef("turn"))
    finds = Find.objects.filter(game__in=games).order_by("-game_id", "-turn")
    rows = finds.values_list("cards", Subquery(board.values("sets")), "find_ms", "game", "turn")
    return [
        Choice(taken, offered, find_ms, games[game], turn)
        for taken, offered, find_ms, game, turn in rows
        if offered
    ]


@dataclass(frozen=True)
class Activity:
    games_by_day: dict[date, int]
    """Finished games, practice included, newest day first."""

    streak_days: list[date]
    """Newest first."""

    has_own_streak: bool
    """Whether the mode's occasion has a rule of its own for the streak."""

    held: int

    @property
    def streak(self) -> int:
        return len(self.streak_days)


def activity(player: User, mode: Mode) -> Activity:
    games = player.games.filter(mode=mode.key)
    counts = games.solved().values_list("day").annotate(Count("pk")).order_by("-day")
    games_by_day = {day: count for day, count in counts if day}
    held = Game.objects.awaiting_review().filter(player=player, mode=mode.key).count()
    own_days = usual_occasion(mode).streak_days(games)
    counted = list(games_by_day) if own_days is None else own_days
    return Activity(games_by_day, counted[: days.streak(counted)], own_days is not None, held)


def mode_to_show(player: User, usual: Mode) -> Mode:
    """The usual mode, unless the player has played only others: then their latest."""
    played = player.games.played().filter(mode__in=MODES)
    if played.filter(mode=usual.key).exists():
        return usual
    latest = played.order_by("-created_at").first()
    return latest.rules if latest else usual
