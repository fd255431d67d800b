"""Who may see which game."""

from collections.abc import Callable
from typing import TypeAlias
from uuid import UUID

from accounts.models import User
from games.models import Game
from games.occasions import occasion_of
from games.parts import Link

Oversight: TypeAlias = Callable[[User, User], Link | None]
"""Given a viewer and a player whom they look after, it gives that player's name and page."""

_OVERSIGHTS: list[Oversight] = []


def register(oversight: Oversight) -> None:
    """Let some viewers review all of a player's games. Call it from `AppConfig.ready`."""
    _OVERSIGHTS.append(oversight)


def find_game(game_id: UUID) -> Game | None:
    return Game.objects.select_related("player").filter(uuid=game_id).first()


def is_shared(game: Game) -> bool:
    """Whether anyone with the link may review the game."""
    return game.is_finished and game.player.is_public and not occasion_of(game).private_note


def overseen_player(game: Game, viewer: User | None) -> Link | None:
    """The game's player as the viewer knows them, if the viewer looks after them."""
    if viewer is None or viewer.pk == game.player_id:
        return None
    return next(filter(None, (one(viewer, game.player) for one in _OVERSIGHTS)), None)


def may_review(game: Game, viewer: User | None) -> bool:
    """Its occasion may still keep its cards secret."""
    return game.player == viewer or is_shared(game) or overseen_player(game, viewer) is not None
