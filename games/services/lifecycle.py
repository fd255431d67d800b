"""Making, starting and ending games."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext, ngettext

from accounts.locks import locked, locked_player
from accounts.models import User
from config.common.pacing import paced
from games.engine import Mode
from games.errors import Refused
from games.models import Board, Game
from games.occasions import Deal, Occasion, occasion_of, usual_occasion
from games.selectors.moves import current_board, overdue_games

from . import transitions
from .bests import record_result
from .limits import check_pace
from .summaries import summarise

GAMES_PER_MINUTE = 60


class Consent(NamedTuple):
    """Which running game a player has agreed to end."""

    to_any: bool = False
    to_game: UUID | None = None

    def covers(self, running: Game) -> bool:
        return self.to_any or running.uuid == self.to_game


class GameInProgress(Exception):
    """A new game would end this one, and its player has not agreed to that."""

    def __init__(self, game: Game) -> None:
        self.game = game


@contextmanager
def still_playing(player: User) -> Iterator[None]:
    """The player's lock, for making something of theirs. A guest goes when they sign in."""
    with locked_player(player.pk) as stored:
        if stored is None:
            raise Refused(gettext("You signed in or out in another tab. Go back and start again."))
        yield


def new_game(
    player: User,
    mode: Mode,
    daily_date: date | None = None,
    *,
    occasion: Occasion | None = None,
    deal: Deal | None = None,
    consent: Consent | None = None,
) -> Game:
    """Deal a game face down. It replaces the player's running game of the same kind.

    The occasion is the mode's usual one, and gives the deal, unless they are handed in. A view
    hands in its player's `consent`, and may then get the running game back, or `GameInProgress`.
    """
    occasion = occasion or usual_occasion(mode)
    game = Game(
        player=player,
        mode=mode.key,
        occasion=occasion.key,
        daily_date=occasion.date_of_deal(daily_date),
        deadline_ms=mode.time_limit_ms,
    )
    with still_playing(player):
        now = game.created_at = timezone.now()
        running = player.games.same_kind_as(game).filter(ended_at=None).first()
        if running and settle(running, now):
            running = None
        if running and consent:
            if deal is None and _is_as_good_as_new(running, consent):
                return running
            if running.started_at and not consent.covers(running):
                raise GameInProgress(running)
        _check_pace(player)
        game.deck, game.seed, game.script = deal or occasion.deal(game)
        if running:
            transitions.abandon(running, now)
            store_ended(running)
        transitions.reset_expiry(game, now)
        game.save()
        Board.of(game, game.first_table()).save()
    return game


def _is_as_good_as_new(running: Game, consent: Consent) -> bool:
    """It still lies face down, or a new game could only be practice on the same cards."""
    if running.started_at is None:
        return not consent.covers(running)
    return occasion_of(running).is_irreplaceable(running)


def _check_pace(player: User) -> None:
    message = ngettext(
        "You can start %(count)s game a minute. Wait a moment.",
        "You can start %(count)s games a minute. Wait a moment.",
        GAMES_PER_MINUTE,
    )
    check_pace(player.games.all(), GAMES_PER_MINUTE, timedelta(minutes=1), message)


def settle(game: Game, now: datetime) -> bool:
    """End the game if it is overdue, and say whether it was. The caller holds the lock."""
    if not transitions.expire(game, now):
        return False
    store_ended(game)
    return True


def store_ended(game: Game) -> None:
    """Save a game that has just ended, with all that derives from it. The caller holds the lock."""
    game.save()
    summarise([game])
    record_result(game)


def settle_overdue() -> None:
    """End every overdue game, at the moment that it fell due."""
    now = timezone.now()
    for pk, player_id in paced(overdue_games(now)):
        with locked(player_id):
            for game in Game.objects.filter(pk=pk, player=player_id):
                settle(game, now)


@contextmanager
def locked_board(player: User, game_id: UUID, now: datetime) -> Iterator[Board]:
    """Lock and settle the player's own game, and give its current board."""
    with locked(player.pk):
        board = current_board(player, game_id)
        if transitions.follow_clock_back(board.game, timezone.now()):
            board.game.save()
        settle(board.game, now)
        yield board


def start_game(player: User, game_id: UUID) -> Board:
    """Turn the cards face up and start the clock, if that has not happened yet."""
    with locked_board(player, game_id, timezone.now()) as board:
        game = board.game
        if game.is_running and game.started_at is None:
            if not occasion_of(game).counts(game, timezone.now()):
                transitions.make_practice(game)
            # The clock is read last, since waiting for the database is no part of the game.
            game.started_at = timezone.now()
            transitions.reset_expiry(game, game.started_at)
            game.save(update_fields=["started_at", "practice", "expires_at"])
            occasion_of(game).note_start(game)
    return board


def give_up(player: User, game_id: UUID, now: datetime) -> Board:
    with locked_board(player, game_id, now) as board:
        if board.game.is_running:
            transitions.abandon(board.game, now)
            store_ended(board.game)
    return board
