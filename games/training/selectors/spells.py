"""Spells of training on one feature, and the games by which one is judged."""

from datetime import datetime, timedelta
from typing import NamedTuple, cast

from accounts.models import User
from games.engine import Feature
from games.models import Game
from games.training.coach.progress import Progress, judge
from games.training.coach.searches import Searches
from games.training.kinds import FEATURE, WORKOUT

from .evidence import coached, first_to_hold, searches_among, searches_in

# A feature that is left alone for longer than this starts a new spell when it is next drilled.
LONGEST_BREAK = timedelta(days=30)
RECENT_DRILLS = 300
# How much is read on each side of a pick, besides the latest games.
FINDS_BY_THE_PICK = 550
_GAMES_BY_THE_PICK = 55


class Spell(NamedTuple):
    feature: Feature
    picked_at: datetime
    named_gap: float | None
    """The feature's gap then, if it was the coach who picked it."""


def spells_of(player: User) -> list[Spell]:
    """Each feature's latest spell, the one that was drilled last first.

    Drilling other features in between does not end a spell. If the coach names a feature that the
    player had chosen freely, its spell starts again, since the games so far helped to name it.
    """
    games = player.games.filter(mode__in=[FEATURE.key, WORKOUT.key], ended_at__isnull=False)
    drills = games.filter(turn__gt=0, void=False, drill__feature__isnull=False)
    rows = drills.order_by("-ended_at").values_list(
        "drill__feature", "created_at", "drill__named_gap"
    )
    spells: dict[Feature, Spell] = {}
    last_drilled: dict[Feature, datetime] = {}
    for number, dealt_at, gap in reversed(list(rows[:RECENT_DRILLS])):
        feature = Feature(cast(int, number))
        spell = spells.pop(feature, None)
        if (
            spell is None
            or dealt_at - last_drilled[feature] > LONGEST_BREAK
            or (spell.named_gap is None and gap is not None)
        ):
            spell = Spell(feature, dealt_at, gap)
        spells[feature], last_drilled[feature] = spell, dealt_at
    return list(reversed(spells.values()))


class SpellGames(NamedTuple):
    """Each list is oldest first. A long spell is known by its first games and its latest."""

    before: list[Game]
    first: list[Game]
    latest: list[Game]

    @property
    def since(self) -> list[Game]:
        return self.first + self.latest


def _games_around(player: User, spell: Spell, recent: list[Game]) -> SpellGames:
    """`recent` holds the player's latest coached games."""
    games = coached(player.games.all())
    earlier = games.filter(created_at__lte=spell.picked_at).order_by("-created_at")
    before = first_to_hold(FINDS_BY_THE_PICK, earlier[:_GAMES_BY_THE_PICK])[::-1]
    latest = [game for game in recent if game.created_at > spell.picked_at]
    if not latest:
        return SpellGames(before, [], [])
    between = games.filter(created_at__gt=spell.picked_at, created_at__lt=latest[0].created_at)
    first = first_to_hold(FINDS_BY_THE_PICK, between.order_by("created_at")[:_GAMES_BY_THE_PICK])
    return SpellGames(before, first, latest)


class Trial(NamedTuple):
    """A spell, its evidence and its verdict."""

    spell: Spell
    games: SpellGames
    searches: Searches
    """Those of `games`, and of all the player's recent games."""

    since: Searches
    progress: Progress


def trial_of(player: User, spell: Spell, recent: list[Game]) -> Trial:
    games = _games_around(player, spell, recent)
    searches = searches_in([*games.before, *games.first, *recent])
    since = searches_among(searches, games.since)
    return Trial(spell, games, searches, since, judge(spell.feature, since, spell.named_gap))
