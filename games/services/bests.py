"""Keeps the stored bests equal to what the games say. Callers hold the player's lock."""

from collections.abc import Iterable
from datetime import date

from accounts.models import User
from games.models import Best, Game, Period
from games.occasions import occasion_of
from games.selectors.bests import bests_on

from .locks import locked


def _day_of(game: Game) -> date:
    day = occasion_of(game).day_of(game)
    assert day is not None  # noqa: S101
    return day


def _candidates(game: Game, *, listed: bool) -> Iterable[Best]:
    assert game.ended_at is not None and game.score is not None  # noqa: S101, PT018
    day = _day_of(game)
    for period in Period:
        yield Best(
            player_id=game.player_id,
            mode=game.mode,
            period=period,
            starts_on=period.start(day),
            game_id=game.pk,
            score=game.score,
            ended_at=game.ended_at,
            listed=listed,
        )


def _is_listed(player_id: int) -> bool:
    """Read under the lock: the player may have gone private since the request began."""
    player = User.objects.filter(pk=player_id).first()
    return player is not None and player.is_listed


def _order(best: Best) -> tuple[object, ...]:
    return best.score, best.ended_at, best.game_id


def record_result(game: Game) -> None:
    """Let a game that has just finished replace the bests that it beats."""
    if not game.is_ranked:
        return
    stored = bests_on(_day_of(game), game.player_id, game.mode)
    Best.objects.bulk_create(
        [
            new
            for new in _candidates(game, listed=_is_listed(game.player_id))
            if new.period not in stored or _order(new) < _order(stored[new.period])
        ],
        update_conflicts=True,
        unique_fields=["player", "period", "starts_on", "mode"],
        update_fields=["game", "score", "ended_at"],
    )


def derive_bests(player_id: int) -> list[Best]:
    """What the player's stored bests should be."""
    games = Game.objects.filter(player_id=player_id).ranked().best_first()
    listed = _is_listed(player_id)
    bests: dict[tuple[object, ...], Best] = {}
    for game in games.only("player", "mode", "occasion", "day", "score", "ended_at").iterator():
        for best in _candidates(game, listed=listed):
            bests.setdefault((best.mode, best.period, best.starts_on), best)
    return list(bests.values())


def rebuild_bests(player_id: int) -> None:
    Best.objects.filter(player_id=player_id).delete()
    Best.objects.bulk_create(derive_bests(player_id))


def sync_listing(player: User) -> None:
    """Put the player on the leaderboards or take them off, as their account now says."""
    with locked(player.pk):
        listed = _is_listed(player.pk)
        Best.objects.filter(player=player, listed=not listed).update(listed=listed)
