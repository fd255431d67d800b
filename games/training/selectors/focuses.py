"""What slows a player now, allowing for each focus: a stretch of training on one feature."""

from datetime import datetime, timedelta
from typing import NamedTuple, cast

from accounts.models import User
from games.engine import Feature
from games.models import Game
from games.training.coach.diagnosis import Diagnosis, diagnose
from games.training.coach.progress import NO_LONGER_WEAK, Progress, judge, latest_of
from games.training.coach.searches import Searches
from games.training.models import FEATURE, WORKOUT

from .evidence import coached, coached_games, first_to_hold, searches_among, searches_in

# A feature that is left alone for longer than this starts a new focus when it is next drilled.
LONGEST_BREAK = timedelta(days=30)
RECENT_DRILLS = 300
# How much is read on each side of a pick, besides the latest games.
FINDS_BY_THE_PICK = 550
_GAMES_BY_THE_PICK = 55


class Focus(NamedTuple):
    feature: Feature
    picked_at: datetime
    named_gap: float | None
    """The feature's gap then, if it was the coach who picked it."""


def focuses_of(player: User) -> list[Focus]:
    """Each feature's latest focus, the one that was drilled last first.

    Drilling other features in between does not end a focus. If the coach names a feature that the
    player had chosen freely, its focus starts again, since the games so far helped to name it.
    """
    games = player.games.filter(mode__in=[FEATURE.key, WORKOUT.key], ended_at__isnull=False)
    drills = games.filter(turn__gt=0, void=False, drill__feature__isnull=False)
    rows = drills.order_by("-ended_at").values_list(
        "drill__feature", "created_at", "drill__named_gap"
    )
    focuses: dict[Feature, Focus] = {}
    last_drilled: dict[Feature, datetime] = {}
    for number, dealt_at, gap in reversed(list(rows[:RECENT_DRILLS])):
        feature = Feature(cast(int, number))
        focus = focuses.pop(feature, None)
        if (
            focus is None
            or dealt_at - last_drilled[feature] > LONGEST_BREAK
            or (focus.named_gap is None and gap is not None)
        ):
            focus = Focus(feature, dealt_at, gap)
        focuses[feature], last_drilled[feature] = focus, dealt_at
    return list(reversed(focuses.values()))


class FocusGames(NamedTuple):
    """Each list is oldest first. A long focus is known by its first games and its latest."""

    before: list[Game]
    first: list[Game]
    latest: list[Game]

    @property
    def since(self) -> list[Game]:
        return self.first + self.latest


def _games_around(player: User, focus: Focus, recent: list[Game]) -> FocusGames:
    """`recent` holds the player's latest coached games."""
    games = coached(player.games.all())
    earlier = games.filter(created_at__lte=focus.picked_at).order_by("-created_at")
    before = first_to_hold(FINDS_BY_THE_PICK, earlier[:_GAMES_BY_THE_PICK])[::-1]
    latest = [game for game in recent if game.created_at > focus.picked_at]
    if not latest:
        return FocusGames(before, [], [])
    between = games.filter(created_at__gt=focus.picked_at, created_at__lt=latest[0].created_at)
    first = first_to_hold(FINDS_BY_THE_PICK, between.order_by("created_at")[:_GAMES_BY_THE_PICK])
    return FocusGames(before, first, latest)


class Trial(NamedTuple):
    """A focus, its evidence and its verdict."""

    focus: Focus
    games: FocusGames
    searches: Searches
    """Those of `games`, and of all the player's recent games."""

    since: Searches
    progress: Progress


def trial_of(player: User, focus: Focus, recent: list[Game]) -> Trial:
    games = _games_around(player, focus, recent)
    searches = searches_in([*games.before, *games.first, *recent])
    since = searches_among(searches, games.since)
    return Trial(focus, games, searches, since, judge(focus.feature, since, focus.named_gap))


class Findings(NamedTuple):
    diagnosis: Diagnosis | None
    games: list[Game]
    """Those that the diagnosis rests on."""

    mended: Feature | None = None
    """A trained feature that no longer slows the player."""


def findings_of(
    player: User, recent: list[Game], focuses: list[Focus], trial: Trial | None = None
) -> Findings:
    """A `trial` that has been read already saves reading the same finds again."""
    searches = searches_among(trial.searches, recent) if trial else searches_in(recent)
    diagnosis = diagnose(searches)
    if diagnosis is None:
        return Findings(None, recent)
    weakness = diagnosis.weakness
    focus = next((one for one in focuses if weakness in (None, one.feature)), None)
    if focus is None:
        return Findings(diagnosis, recent)
    if trial is None or trial.focus != focus:
        trial = trial_of(player, focus, recent)
    if trial.progress not in NO_LONGER_WEAK:
        return Findings(diagnosis, recent)
    if weakness is None:
        return Findings(diagnosis, recent, focus.feature)
    # The older games still show a weakness that has gone, so only those that cleared it count.
    latest = latest_of(trial.since)
    keys = set(latest.game.tolist())
    games = [game for game in trial.games.since if game.pk in keys]
    return Findings(diagnose(searches_among(trial.searches, games)), games, focus.feature)


class Weakness(NamedTuple):
    feature: Feature
    gap: float


def weakness_of(player: User) -> Weakness | None:
    diagnosis = findings_of(player, coached_games(player), focuses_of(player)).diagnosis
    if diagnosis is None or diagnosis.weakness is None:
        return None
    return Weakness(diagnosis.weakness, diagnosis.race.gap(diagnosis.weakness).value)
