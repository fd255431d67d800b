"""A mode is a game's rules. An occasion is why the game is played."""

import secrets
from datetime import date, datetime
from typing import ClassVar, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from games import days
from games.engine import MISS_PENALTY_MS, MODES, Cards, Mode, Script, shuffled
from games.models import Game, GameQuerySet, Period
from games.models.game import FREE_PLAY
from games.parts import Ending, InPlay, Link, Names, Panel, StartButton, play_button


class Deal(NamedTuple):
    """All the chance in a game. The same deal and the same picks give the same boards."""

    deck: Cards
    seed: int
    script: Script = ()

    @classmethod
    def fresh(cls, mode: Mode) -> "Deal":
        return cls(shuffled(mode.deck, secrets.randbelow), secrets.randbits(63))


class Occasion:
    """This is free play. Another occasion overrides what differs."""

    key: ClassVar[str] = FREE_PLAY
    """Stored with each game, so it must never change."""

    modes: ClassVar[tuple[str, ...]] = ()
    """The keys of the modes that are played on this occasion and no other."""

    periods: ClassVar[tuple[Period, ...]] = tuple(Period)
    """The leaderboards that its results are entered for. With none, each game is practice."""

    is_relaxed: ClassVar[bool] = False
    """A relaxed game is timed, but shows no clock and has no penalty."""

    admins_can_look: ClassVar[bool] = True
    """Whether an admin who rules on a game may ask for its cards while they are secret."""

    head_template: ClassVar[str] = ""
    """It adds the occasion's own styles and scripts to a game's page and review."""

    # Translators: A game that is no Daily, drill, challenge or round.
    name: StrOrPromise = _("Free play")
    practice_tag: StrOrPromise = _("Practice")
    practice_note: StrOrPromise = _(
        "This was a practice game. It stays out of your bests and the leaderboards."
    )
    held_note: StrOrPromise = _(
        "This game is held for review: it averaged %(pace)s a find, and games under %(limit)s "
        "are checked. It is kept, and joins your bests and the leaderboards once an admin "
        "approves it."
    )
    private_note: StrOrPromise = ""
    """If there is one, nobody else can review a player's game, and it says so."""

    replace_label: StrOrPromise = _("End it and start again")
    irreplaceable_note: StrOrPromise = ""
    what_ranks: StrOrPromise = _("Practice, unfinished and voided games do not count.")
    not_ranked: StrOrPromise = _("Not ranked")

    # The deal

    def date_of_deal(self, asked: date | None) -> date | None:
        """The date that names a new game's deal, if deals have dates. It may raise `Refused`."""
        return None

    def deal(self, game: Game) -> Deal:
        """The deal for a game that is not yet saved, unless one is handed in."""
        return Deal.fresh(game.rules)

    # What counts. A game that does not count is practice.

    def counts(self, game: Game, now: datetime) -> bool:
        """Asked just before the cards are turned up, and again as the game finishes."""
        return bool(self.periods)

    def is_compared(self, game: Game) -> bool:
        """Whether its result is compared with others', and so is held if it is doubtful."""
        return not game.practice

    def is_irreplaceable(self, game: Game) -> bool:
        """Whether it is an attempt that cannot be had again, so that Play leads back to it."""
        return False

    def note_start(self, game: Game) -> None:
        """Told once the cards are turned up, under the player's lock."""

    def note_help(self, game: Game) -> None:
        """Told of each hint and pause, under the player's lock."""

    def day_of(self, game: Game) -> date | None:
        """The day to which an ended game belongs."""
        return days.day_of(game.ended_at) if game.ended_at else None

    def streak_days(self, games: GameQuerySet) -> list[date] | None:
        """The days that keep a streak, newest first, if not every day with a finished game does."""
        return None

    def reason_to_keep(self, game: Game) -> str:
        """For the admin, if deleting the game would let another count in its place."""
        return ""

    # Its pages

    def secret(self, game: Game, viewer: User | None) -> str:
        """Why a viewer who may open the ended game must not see its cards, if they must not."""
        return ""

    def names(self, game: Game) -> Names:
        return Names(gettext(game.rules.name), gettext(game.rules.name))

    def in_play(self, game: Game) -> InPlay:
        return InPlay(restart=play_button(game.rules, gettext("Play again")))

    def ending(self, game: Game, site_url: str) -> Ending:
        """A game's last reply asks, while other players' claims wait, so read few rows."""
        stats = Link(gettext("Stats"), reverse("stats", query={"mode": game.mode}))
        ending = Ending(play_button(game.rules, gettext("Play again")), stats)
        if game.is_finished or not can_be_relaxed(game.rules):
            return ending
        relaxed = play_button(game.rules, gettext("Play relaxed"), relaxed=True)
        return ending._replace(other_way=relaxed)

    def board_query(self, period: Period, starts_on: date) -> dict[str, str]:
        """What names a leaderboard in a URL. It is empty if players cannot open that one."""
        return {"period": period} if starts_on == period.start(days.today()) else {}

    def board_picker(self, mode: Mode, starts_on: date) -> Panel | None:
        """What leads to its other leaderboards, in place of the choice of `periods`."""
        return None


class Relaxed(Occasion):
    """Free play that measures nothing."""

    key = "relaxed"
    periods = ()
    is_relaxed = True

    name = practice_tag = _("Relaxed")
    practice_note = ""

    def in_play(self, game: Game) -> InPlay:
        return InPlay(
            restart=play_button(game.rules, gettext("Play again"), relaxed=True),
            giving_up_warning=gettext("The game ends here. If you are stuck, try a hint first."),
        )

    def ending(self, game: Game, site_url: str) -> Ending:
        return Ending(
            play_again=play_button(game.rules, gettext("Play again"), relaxed=True),
            progress=Link(gettext("History"), reverse("history", query={"mode": game.mode})),
            title=f"{self.names(game).title} · {self.name}",
            other_way=clock_button(game.rules),
        )


RELAXED = Relaxed()
OCCASIONS = {FREE_PLAY: Occasion(), RELAXED.key: RELAXED}

CHOSEN_FREELY = (FREE_PLAY, RELAXED.key)
"""The occasions of a game whose player chose only a mode, and whether to have a clock."""


def register(occasion: Occasion) -> None:
    """Call it from the feature's `AppConfig.ready`."""
    OCCASIONS[occasion.key] = occasion


def occasion_of(game: Game) -> Occasion:
    return OCCASIONS[game.occasion]


def usual_occasion(mode: Mode) -> Occasion:
    """The one that a player means who asks only for this mode."""
    return next((one for one in OCCASIONS.values() if mode.key in one.modes), OCCASIONS[FREE_PLAY])


def free_modes() -> list[Mode]:
    """The modes that belong to no occasion, and so can be played on any deal."""
    return [mode for mode in MODES.values() if usual_occasion(mode).key == FREE_PLAY]


def can_be_relaxed(mode: Mode) -> bool:
    """A time limit needs its clock, and a mode that belongs to an occasion is played on that."""
    return not mode.time_limit_ms and usual_occasion(mode).key == FREE_PLAY


def relaxed_occasions() -> list[str]:
    return [key for key, occasion in OCCASIONS.items() if occasion.is_relaxed]


def clock_button(mode: Mode) -> StartButton:
    """It leads out of relaxed play."""
    return play_button(mode, gettext("Play with the clock"))


def penalty_ms(game: Game, misses: int = 1) -> int:
    """What that many misses cost in this game."""
    return 0 if occasion_of(game).is_relaxed else misses * MISS_PENALTY_MS
