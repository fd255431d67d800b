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
from games.models import Best, Game, GameQuerySet, Period
from games.selectors.moves import bests_on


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


def _order(best: Best) -> tuple[Any, ...]:
    return best.score, best.ended_at, best.game_id


def record_result(game: Game) -> None:
    """Let a game that has just finished, and is saved, replace the bests that it beats."""
    if not game.is_ranked or game.day is None:
        return
    stored = bests_on(game.day, game.player_id, game.mode)
    order = game.score, game.ended_at, game.pk
    beaten = [period for period in Period if period not in stored or order < _order(stored[period])]
    if not beaten:
        return
    result = {"game": game, "score": game.score, "ended_at": game.ended_at}
    owner = {"player_id": game.player_id, "mode": game.mode, "listed": _is_listed(game.player_id)}
    Best.objects.bulk_create(
        [Best(period=one, starts_on=one.start(game.day), **owner, **result) for one in beaten],
        update_conflicts=True,
        unique_fields=["player", "period", "starts_on", "mode"],
        update_fields=["game", "score", "ended_at"],
    )


def derive_bests(player_id: int) -> list[Best]:
    """What the player's stored bests should be."""
    games = Game.objects.filter(player_id=player_id).ranked().best_first()
    return _bests_among(games, Period, listed=_is_listed(player_id))


def refresh_bests(player_id: int, games: Iterable[Game]) -> None:
    """Follow a change to these games: a ruling, a deletion, or their coming to this player."""
    days_by_mode = defaultdict(set)
    for game in games:
        if game.day:
            days_by_mode[game.mode].add(game.day)
    for mode, touched in days_by_mode.items():
        refresh_weeks(player_id, mode, touched)


def refresh_weeks(player_id: int, mode: str, touched: Iterable[date]) -> None:
    """Work out again the all-time best, and the bests in the weeks of the `touched` days.

    It reads only those weeks' games, so a long history does not make it hold the lock for longer.
    """
    in_weeks = {days.monday_of(day) + offset * days.DAY for day in touched for offset in range(7)}
    stored = Best.objects.filter(player=player_id, mode=mode)
    stored.filter(Q(period=Period.ALL) | Q(starts_on__in=in_weeks)).delete()
    games = Game.objects.filter(player=player_id, mode=mode).ranked().best_first()
    listed = _is_listed(player_id)
    Best.objects.bulk_create(
        _bests_among(games[:1], [Period.ALL], listed=listed)
        + _bests_among(games.filter(day__in=in_weeks), [Period.DAY, Period.WEEK], listed=listed)
    )


def sync_listing(player: User) -> None:
    """Put the player on the leaderboards or take them off, as their account now says."""
    with locked(player.pk):
        listed = _is_listed(player.pk)
        Best.objects.filter(player=player, listed=not listed).update(listed=listed)
