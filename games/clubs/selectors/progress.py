"""How each member is getting on, practice included, and who may follow a pupil's games."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from itertools import chain
from math import hypot, sqrt
from statistics import median, quantiles

from django.db.models import Count, Exists, F, Max, OuterRef, Q
from django.urls import reverse

from accounts.models import User
from games.clubs.models import Membership
from games.engine import ALL_MODES, MODES, Feature, Mode
from games.models import Find, Game, GameQuerySet, Hint
from games.parts import Link
from games.selectors.misses import misses_by_player

from .latest import (
    Played,
    by_player,
    enough_of,
    find_times,
    latest_games,
    main_mode,
    members_games,
    oldest_first,
    only,
)

LATEST_FINDS = 100
FEWEST_FOR_A_TREND = 40
GAMES_IN_A_CHART = 200
# A median is within this many interquartile ranges, over the root of the count, 19 times in 20.
_MARGIN = 1.82
_SMALLEST_CHANGE = 0.05


@dataclass(frozen=True)
class Progress:
    """`games` counts them all. The other figures are from the latest."""

    member: Membership
    games: int
    last_played: datetime | None
    mode: Mode | None
    """The one mode that the find time and the trend are from."""

    find_ms: float | None
    trend: int | None
    """The change in find time, in per cent: 0 if it could be luck, and None if too early."""

    accuracy: float | None
    hints: int
    most_missed: list[Feature]


def progress_of(members: list[Membership]) -> list[Progress]:
    totals = _totals(members)
    games = latest_games(only(members), _tried())
    latest = by_player(games)
    timed = {player: _games_to_time(own) for player, own in latest.items()}
    times = find_times(chain(*timed.values()), Find.objects.all())
    hints, misses = _hints(games), misses_by_player(games.filter(miss_count__gt=0))

    def row(member: Membership) -> Progress:
        player = member.player_id
        count, last_played = totals.get(player, (0, None))
        finds = oldest_first(timed.get(player, []), times)[-LATEST_FINDS:]
        mode = ALL_MODES[timed[player][0].mode] if finds else None
        return Progress(
            member=member,
            games=count,
            last_played=last_played,
            mode=mode,
            find_ms=median(finds) if finds else None,
            # A drill gets harder as its player gets better, so its times show no trend.
            trend=trend_of(finds) if mode and mode.key in MODES else None,
            accuracy=_accuracy(latest.get(player, [])),
            hints=hints[player],
            most_missed=misses[player].most_at_fault,
        )

    return [row(member) for member in members]


def _tried() -> GameQuerySet:
    """Games with a claim or a hint. One that the end of a lesson left running counts too."""
    has_hint = Exists(Hint.objects.filter(game=OuterRef("pk")))
    return Game.objects.filter(Q(turn__gt=0) | Q(miss_count__gt=0) | has_hint, void=False)


def _seen_by_club(members: list[Membership]) -> GameQuerySet:
    return members_games(only(members), _tried()).filter(created_at__gte=F("joined"))


def _totals(members: list[Membership]) -> dict[int, tuple[int, datetime]]:
    rows = (
        _seen_by_club(members)
        .values_list("player")
        .annotate(count=Count("pk"), last=Max("started_at"))
    )
    return {player: (count, last) for player, count, last in rows}


def _games_to_time(games: list[Played]) -> list[Played]:
    """Times compare only within a mode. A drill's stand in until there are others."""
    mode = main_mode(game for game in games if game.mode in MODES) or main_mode(games)
    return enough_of(games, mode, LATEST_FINDS)


def _hints(games: GameQuerySet) -> Counter[int]:
    """Presses of Hint, by the player's key. In a drill, one press shows several cards."""
    by_game = Hint.objects.filter(game__in=games).values_list("game", "game__player", "game__mode")
    presses: Counter[int] = Counter()
    for _, player, mode, cards, boards in by_game.annotate(
        cards=Count("pk"), boards=Count("turn", distinct=True)
    ):
        presses[player] += boards if ALL_MODES[mode].hint.ends_search else cards
    return presses


def _accuracy(games: list[Played]) -> float | None:
    finds = sum(game.finds for game in games)
    claims = finds + sum(game.misses for game in games)
    return finds / claims if claims else None


def trend_of(find_ms: list[int]) -> int | None:
    """The median of the later half against that of the earlier half, as `Progress.trend`."""
    if len(find_ms) < FEWEST_FOR_A_TREND:
        return None
    half = len(find_ms) // 2
    (before, doubt_before), (now, doubt_now) = map(_median, (find_ms[:half], find_ms[half:]))
    if not before or abs(now - before) <= max(
        hypot(doubt_before, doubt_now), _SMALLEST_CHANGE * before
    ):
        return 0
    return round(100 * (now / before - 1))


def _median(values: list[int]) -> tuple[float, float]:
    """With its margin of error."""
    low, middle, high = quantiles(values, n=4)
    return middle, _MARGIN * (high - low) / sqrt(len(values))


def finds_over_time(member: Membership, mode: Mode) -> list[tuple[datetime, list[int]]]:
    """When each of their latest games in the mode was dealt, and its find times. Oldest first."""
    games = _seen_by_club([member]).filter(mode=mode.key, turn__gt=0).order_by("-created_at")
    dealt = dict(games.values_list("pk", "created_at")[:GAMES_IN_A_CHART])
    times = defaultdict(list)
    for key, find_ms in Find.objects.filter(game__in=dealt).values_list("game", "find_ms"):
        times[key].append(find_ms)
    return [(dealt[key], times[key]) for key in reversed(dealt) if key in times]


def pupil_of_organiser(viewer: User, player: User) -> Link | None:
    """The player's name and page, if they are a pupil in a club that the viewer organises."""
    if not player.is_pupil:
        return None
    organised = viewer.memberships.filter(is_organiser=True).values("club")
    pupil = player.memberships.active().filter(club__in=organised).select_related("club").first()
    return Link(pupil.name, page_about(pupil)) if pupil else None


def page_about(member: Membership) -> str:
    return reverse("club_member", args=[member.club.uuid, member.pk])
