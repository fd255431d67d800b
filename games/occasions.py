"""A mode is a game's rules. An occasion is why the game is played.

The core asks an occasion five questions, and nothing else about it: who may start, what the deal
is, what counts, who sees the cards, and where the result goes.
"""

import secrets
from collections.abc import Iterable
from datetime import date, datetime
from typing import ClassVar, NamedTuple

from django.utils.translation import gettext

from accounts.models import User
from games import days
from games.engine import Cards, Mode, Script, shuffled
from games.errors import Refused
from games.models import Game, Period
from games.models.game import FREE_PLAY


class Deal(NamedTuple):
    """All the chance in a game. The same deal and the same picks give the same boards."""

    deck: Cards
    seed: int
    script: Script = ()

    @classmethod
    def fresh(cls, mode: Mode) -> "Deal":
        return cls(shuffled(mode.deck, secrets.randbelow), secrets.randbits(63))


class Occasion:
    """These are the answers for free play. Another occasion overrides those that differ."""

    key: ClassVar[str] = FREE_PLAY
    """Stored with each game, so it must never change."""

    def is_usual_for(self, mode: Mode) -> bool:
        """Whether a player who asks only for this mode means this occasion."""
        return False

    # Who may start

    def admit(self, player: User | None, mode: Mode) -> None:
        """Raise `Refused` if they may not. A visitor who has never played is None."""

    def must_resume(self, running: Game) -> bool:
        """Whether it cannot be had again, so that Play leads back to it, and a sign-in keeps it."""
        return False

    # The deal

    def check_date(self, mode: Mode, asked: date) -> None:
        """Raise `Refused` unless there is a deal for that date."""
        raise Refused(gettext("%(mode)s takes no date.") % {"mode": gettext(mode.name)})

    def date_of_deal(self, mode: Mode, asked: date | None) -> date | None:
        """The date that names a new game's deal, if deals have dates."""
        return None

    def deal(self, game: Game) -> Deal:
        """The deal for a game that is not yet saved."""
        return Deal.fresh(game.rules)

    # What counts. A game that does not count is practice.

    def counts_from_start(self, game: Game) -> bool:
        """Asked as the cards are turned up, before that is saved."""
        return True

    def note_start(self, game: Game) -> None:
        """Told once the cards are turned up, under the player's lock."""

    def note_help(self, game: Game) -> None:
        """Told of each hint and pause, under the player's lock."""

    def is_at_stake(self, game: Game) -> bool:
        """Whether its result is compared with others', and so held if it is doubtful."""
        return not game.practice

    def counts_at_finish(self, game: Game, now: datetime) -> bool:
        return True

    def faults(self, game: Game) -> Iterable[str]:
        """For `verify_games`: how a stored game breaks these answers."""
        return ()

    def reason_to_keep(self, game: Game) -> str:
        """For the admin, if deleting the game would let another count in its place."""
        return ""

    # Who sees its cards

    is_shared: ClassVar[bool] = True
    """Whether anyone with the link may review a finished game."""

    def hides_cards(self, game: Game, viewer: User | None) -> bool:
        """Whether a viewer who may open the ended game must still not see its cards."""
        return False

    # Where the result goes

    periods: ClassVar[tuple[Period, ...]] = tuple(Period)
    """The leaderboards that a ranked result is entered for."""

    def day_of(self, game: Game) -> date | None:
        """The day to which an ended game belongs."""
        return days.day_of(game.ended_at) if game.ended_at else None

    def shows_board(self, period: Period, starts_on: date) -> bool:
        """Whether players can open that leaderboard."""
        return starts_on == period.start(days.today())


_OCCASIONS = {FREE_PLAY: Occasion()}


def register(occasion: Occasion) -> None:
    """Call it from the feature's `AppConfig.ready`."""
    _OCCASIONS[occasion.key] = occasion


def occasion_keys() -> list[str]:
    return list(_OCCASIONS)


def occasion_of(game: Game) -> Occasion:
    return _OCCASIONS[game.occasion]


def usual_occasion(mode: Mode) -> Occasion:
    claimed = (one for one in _OCCASIONS.values() if one.is_usual_for(mode))
    return next(claimed, _OCCASIONS[FREE_PLAY])
