"""Keeps the stored bests equal to what the games say. Callers hold the player's lock."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import Any

from django.db.models import Q

from accounts.locks import locked
from accounts.models import User
from accounts.players import active_user
from games import days
from games.engine import ALL_MODES
from games.models import Best, Game, GameQuerySet, Period, RankedBy
from games.selectors.moves import bests_on, latest_run
from games.selectors.runs import RUN_COLUMNS, Run, best_runs, games_of_best_run


def _is_listed(player_id: int) -> bool:
    """Read under the lock: the player may have gone private since the request began."""
    player = active_user(player_id)
    return player is not None and player.is_listed


def _bests_among(games: GameQuerySet, periods: Iterable[Period], *, listed: bool) -> list[Best]:
    """The first of one player's games in each mode and period. Give them best first."""
    bests: dict[tuple[object, ...], Best] = {}
    # A ranked game has all of these, though the columns allow NULL.
    rows: Iterable[Any] = games.values_list("pk", "player", "mode", "day", "score", "ended_at")
    for game_id, player_id, mode, day, score, ended_at in rows:
        for period in periods:
            if (key := (mode, period, period.start(day))) not in bests:
                bests[key] = Best(
                    player_id=player_id,
                    mode=mode,
                    period=period,
                    starts_on=period.start(day),
                    game_id=game_id,
                    score=score,
                    ended_at=ended_at,
                    listed=listed,
                )
    return list(bests.values())


def _averages_among(
    games: GameQuerySet, periods: Iterable[Period], player_id: int, mode: str, *, listed: bool
) -> list[Best]:
    """The best run of these games, which are one player's in one mode, in each period."""
    if mode not in ALL_MODES:
        return []
    attempts = games.attempts().filter(day__isnull=False).values_list(*RUN_COLUMNS)
    return [
        Best(player_id=player_id, mode=mode, ranked_by=RankedBy.AVERAGE, listed=listed, **fields)
        for fields in map(Run._asdict, best_runs(attempts, periods, ALL_MODES[mode]))
    ]


def _order(best: Best | Run) -> tuple[Any, ...]:
    return best.score, best.ended_at, best.game_id


def record_result(game: Game) -> None:
    """Let a game that has just ended, and is saved, replace the bests that it beats.

    One that was not finished can still complete an average.
    """
    if not game.is_attempt or game.day is None:
        return
    latest = latest_run(game.player_id, game.mode)
    if latest[0][RUN_COLUMNS.index("pk")] != game.pk:
        # It fell due before a later game ended, so it splits the runs that went across it.
        refresh_bests(game.player_id, [game])
        return
    entries = [(RankedBy.AVERAGE, run) for run in best_runs(latest, Period, game.rules)]
    if game.is_ranked and game.score is not None and game.ended_at:
        result = game.score, game.ended_at, game.pk, None
        entries += [(RankedBy.SINGLE, Run(one, one.start(game.day), *result)) for one in Period]
    stored = bests_on(game.day, game.player_id, game.mode) if entries else {}
    better = [
        (ranked_by, run)
        for ranked_by, run in entries
        if (best := stored.get((ranked_by, run.period))) is None or _order(run) < _order(best)
    ]
    if not better:
        return
    owner = {"player_id": game.player_id, "mode": game.mode, "listed": _is_listed(game.player_id)}
    Best.objects.bulk_create(
        [Best(ranked_by=ranked_by, **owner, **run._asdict()) for ranked_by, run in better],
        update_conflicts=True,
        unique_fields=["player", "period", "starts_on", "mode", "ranked_by"],
        update_fields=["game", "run", "score", "ended_at"],
    )


def derive_bests(player_id: int) -> list[Best]:
    """What the player's stored bests should be."""
    games, listed = Game.objects.filter(player_id=player_id), _is_listed(player_id)
    bests = _bests_among(games.ranked().best_first(), Period, listed=listed)
    for mode in {best.mode for best in bests}:
        bests += _averages_among(games.filter(mode=mode), Period, player_id, mode, listed=listed)
    return bests


def refresh_bests(player_id: int, games: Iterable[Game]) -> None:
    """Follow a change to these games: a ruling, a deletion, or their coming to this player."""
    days_by_mode = defaultdict(set)
    for game in games:
        if game.day:
            days_by_mode[game.mode].add(game.day)
    for mode, touched in days_by_mode.items():
        refresh_weeks(player_id, mode, touched)


def refresh_weeks(player_id: int, mode: str, touched: Iterable[date]) -> None:
    """Work out again the all-time bests, and the bests in the weeks of the `touched` days.

    It reads only those weeks' games, and one index for the all-time average, so that it holds the
    lock briefly even with a long history.
    """
    in_weeks = {days.monday_of(day) + offset * days.DAY for day in touched for offset in range(7)}
    stored = Best.objects.filter(player=player_id, mode=mode)
    stored.filter(Q(period=Period.ALL) | Q(starts_on__in=in_weeks)).delete()
    games = Game.objects.filter(player=player_id, mode=mode)
    # By their keys, or SQLite would take an index that leads it through the whole history.
    of_weeks = Game.objects.filter(pk__in=games.filter(day__in=in_weeks).values("pk"))
    shorter = [Period.DAY, Period.WEEK]
    keys = games_of_best_run(games, ALL_MODES[mode]) if mode in ALL_MODES else []
    best_run, listed = Game.objects.filter(pk__in=keys), _is_listed(player_id)
    Best.objects.bulk_create(
        _bests_among(games.ranked().best_first()[:1], [Period.ALL], listed=listed)
        + _bests_among(of_weeks.ranked().best_first(), shorter, listed=listed)
        + _averages_among(best_run, [Period.ALL], player_id, mode, listed=listed)
        + _averages_among(of_weeks, shorter, player_id, mode, listed=listed)
    )


def sync_listing(player: User) -> None:
    """Put the player on the leaderboards or take them off, as their account now says."""
    with locked(player.pk):
        listed = _is_listed(player.pk)
        Best.objects.filter(player=player, listed=not listed).update(listed=listed)
