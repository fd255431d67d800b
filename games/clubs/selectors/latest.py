"""Each member's latest games and finds, read at a cost that does not grow with their history."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import Coalesce
from django.db.models.lookups import Exact

from games.clubs.models import Club, Membership
from games.models import Find, GameQuerySet

LATEST_GAMES = 20
# SQLite refuses a query with more than 32,766 values, which the largest club could reach.
_KEYS_A_QUERY = 30_000
_BEFORE_ANY_GAME = datetime(2000, 1, 1, tzinfo=UTC)


class Played(NamedTuple):
    """As much of a game as a club's figures need."""

    pk: int
    player: int
    mode: str
    finds: int
    misses: int


def everyone_in(club: Club) -> Q:
    """The `members` that the functions below take. The banned are left out."""
    return Q(player__memberships__club=club, player__is_active=True)


def only(members: Iterable[Membership]) -> Q:
    return Q(player__memberships__in=[member.pk for member in members])


def members_games(members: Q, games: GameQuerySet) -> GameQuerySet:
    """Those of the `members`, each with the `member` who played it and when they `joined`.

    A pupil brings all their games from club to club, and so counts as having always been there.
    """
    # Written as a keyword, this test would make the join an outer one, which is far slower.
    is_no_pupil = Exact(F("player__memberships__pupil_name"), "")
    joined = Case(
        When(is_no_pupil, then="player__memberships__joined_at"), default=Value(_BEFORE_ANY_GAME)
    )
    return games.filter(members).alias(member=F("player__memberships__player"), joined=joined)


def latest_games(members: Q, games: GameQuerySet, since: datetime | None = None) -> GameQuerySet:
    """Each member's latest of `games`, from `since` or else from when they joined.

    The database finds where they begin once for each member, and reads on from there in an index.
    """
    bound = since or OuterRef("joined")
    own = games.filter(player=OuterRef("member"), created_at__gte=bound).order_by("-created_at")
    earliest = Subquery(own.values("created_at")[LATEST_GAMES - 1 : LATEST_GAMES])
    first = Coalesce(earliest, since or F("joined"))
    return members_games(members, games).filter(created_at__gte=first)


def by_player(games: GameQuerySet) -> dict[int, list[Played]]:
    """Newest first, by the player's key."""
    rows = games.order_by("-created_at", "-pk")
    played = defaultdict(list)
    for row in rows.values_list("pk", "player", "mode", "turn", "miss_count"):
        game = Played._make(row)
        played[game.player].append(game)
    return dict(played)


def main_mode(games: Iterable[Played]) -> str | None:
    """The mode with the most finds, if any has one. A tie goes to the mode that comes first."""
    finds: Counter[str] = Counter()
    for game in games:
        finds[game.mode] += game.finds
    return max(+finds, key=finds.__getitem__, default=None)


def enough_of(games: Iterable[Played], mode: str | None, finds: int) -> list[Played]:
    """The first games in the mode, up to the one that brings them to that many finds."""
    taken = []
    for game in games:
        if game.mode == mode and finds > 0:
            taken.append(game)
            finds -= game.finds
    return taken


def find_times(games: Iterable[Played], finds: QuerySet[Find]) -> defaultdict[int, list[int]]:
    """The times of those of `finds` that are in these games, in order, by the game's key."""
    keys, times = [game.pk for game in games], defaultdict(list)
    for first in range(0, len(keys), _KEYS_A_QUERY):
        rows = finds.filter(game__in=keys[first : first + _KEYS_A_QUERY]).order_by("game", "turn")
        for game_id, find_ms in rows.values_list("game", "find_ms"):
            times[game_id].append(find_ms)
    return times


def oldest_first(games: list[Played], times: defaultdict[int, list[int]]) -> list[int]:
    """The find times of games that are given newest first."""
    return [find_ms for game in reversed(games) for find_ms in times[game.pk]]
