"""A club's boards, and who has practised most and improved most this week."""

from datetime import date, datetime, timedelta
from itertools import chain
from statistics import median
from typing import NamedTuple

from django.db.models import BigIntegerField, Count, Exists, F, OuterRef, Q, Sum
from django.db.models.functions import Least
from django.utils import timezone

from games import days
from games.clubs.models import Club
from games.engine import MODES, Mode
from games.models import Find, Game, Hint, Period
from games.models.game import FREE_PLAY
from games.selectors.leaderboards import GroupLeaderboard, Leaderboard

from .clubs import PAGE_SIZE
from .kept import kept
from .latest import (
    by_player,
    enough_of,
    everyone_in,
    find_times,
    latest_games,
    main_mode,
    members_games,
    oldest_first,
)

# A game that is left open earns no more than this for each set that was found in it.
MOST_MS_A_FIND = 60_000
# These two are for each side of the comparison.
FEWEST_FINDS = 20
ENOUGH_FINDS = 60
LOOK_BACK = timedelta(weeks=4)
_TERM = timedelta(weeks=13)


def club_board(club: Club, mode: Mode, period: Period, day: date) -> Leaderboard:
    """It has those who are private on the site, pupils among them, and never the banned."""
    members = Q(player__in=club.memberships.values("player"), player__is_active=True)
    return GroupLeaderboard.of(mode, period, day, audience=members)


def mode_played_by(club: Club) -> Mode | None:
    """The one with the most results this term, or failing that the most games, as in rounds.

    A class's worth of its newest members speak for a large club.
    """
    members = club.memberships.order_by("-pk").values("player")[:PAGE_SIZE]
    games = Game.objects.solved().filter(player__in=members, created_at__gte=timezone.now() - _TERM)
    counts = games.filter(mode__in=MODES).values_list("mode", flat=True)
    counts = counts.annotate(results=Count("pk", filter=Q(practice=False)), games=Count("pk"))
    key = counts.order_by("-results", "-games", "mode").first()
    return MODES[key] if key else None


class Improvement(NamedTuple):
    mode: str
    percent: int
    """How much shorter the median find has become."""


def _start_of_week() -> datetime:
    return days.end_of(days.monday_of(days.today()) - days.DAY)


class Week(NamedTuple):
    """Both are by the player's key."""

    improvements: dict[int, Improvement]
    practice_ms: dict[int, int]


def week_of(club: Club) -> Week:
    name = "week", _start_of_week()
    return kept(club, name, lambda: Week(improvements(club), practice_ms(club)))


def practice_ms(club: Club) -> dict[int, int]:
    """The time that each member has spent finding sets this week, by the player's key."""
    games = Game.objects.filter(void=False, turn__gt=0, created_at__gte=_start_of_week())
    spent = Least("last_find_ms", F("turn") * MOST_MS_A_FIND, output_field=BigIntegerField())
    return dict(
        members_games(everyone_in(club), games).values_list("player").annotate(ms=Sum(spent))
    )


def improvements(club: Club) -> dict[int, Improvement]:
    """Of those who have become quicker in their main mode of the week, by the player's key."""
    monday, members = _start_of_week(), everyone_in(club)
    # A deal that is played again is known, and drills change their difficulty as one improves.
    unseen = Q(occasion=FREE_PLAY) | Q(practice=False) | Q(entry__isnull=False)
    fair = Game.objects.filter(unseen, mode__in=MODES, turn__gt=0, void=False, held=False)
    this_week = by_player(latest_games(members, fair, monday))
    earlier = by_player(
        latest_games(members, fair.filter(created_at__lt=monday), monday - LOOK_BACK)
    )

    now, before = {}, {}
    for player, games in this_week.items():
        mode = main_mode(games)
        now[player] = enough_of(games, mode, 2 * ENOUGH_FINDS)
        before[player] = enough_of(earlier.get(player, ()), mode, ENOUGH_FINDS)
    hinted = Hint.objects.filter(game=OuterRef("game"), turn=OuterRef("turn"))
    times = find_times(chain(*now.values(), *before.values()), Find.objects.exclude(Exists(hinted)))

    gains = {
        player: _gain(oldest_first(before[player], times), oldest_first(games, times))
        for player, games in now.items()
    }
    return {
        player: Improvement(now[player][0].mode, percent)
        for player, percent in gains.items()
        if percent > 0
    }


def _gain(before: list[int], now: list[int]) -> int:
    """In per cent. A newcomer to the mode is compared with the first half of their own finds."""
    if len(before) < FEWEST_FINDS:
        finds = before + now
        before, now = finds[: len(finds) // 2], finds[len(finds) // 2 :]
    if min(len(before), len(now)) < FEWEST_FINDS or not (was := median(before)):
        return 0
    return round(100 * (1 - median(now) / was))
