"""What slows a player now, allowing for each focus: a stretch of training on one topic."""

from datetime import datetime, timedelta
from typing import NamedTuple, cast

from django.db.models import Q

from accounts.models import User
from games.engine import Feature
from games.models import Game
from games.training.coach.diagnosis import Diagnosis, diagnose
from games.training.coach.progress import FEWEST_FINDS, Progress, judge, latest_of
from games.training.coach.searches import Searches
from games.training.coach.topics import Habit, Topic
from games.training.models import FEATURE, GROUP, THIRD, UNLIKE, WORKOUT

from .evidence import coached, coached_games, first_to_hold, searches_among, searches_in

# A topic that is left alone for longer than this starts a new focus when it is next drilled.
LONGEST_BREAK = timedelta(days=30)
RECENT_DRILLS = 300
# How much is read on each side of a pick, besides the latest games.
FINDS_BY_THE_PICK = 550
_GAMES_BY_THE_PICK = 55
DRILL_FOR = {Habit.UNLIKE: UNLIKE, Habit.LONG: GROUP, Habit.MISSES: THIRD}
_HABIT_OF = {drill.key: habit for habit, drill in DRILL_FOR.items()}


class Focus(NamedTuple):
    topic: Topic
    picked_at: datetime
    named_gap: float | None
    """A feature's gap then, if it was the coach who picked it."""


def focuses_of(player: User) -> list[Focus]:
    """Each topic's latest focus, the one that was drilled last first.

    Drilling other topics in between does not end a focus. If the coach names a feature that the
    player had chosen freely, its focus starts again, since the games so far helped to name it.
    """
    has_topic = Q(mode__in=_HABIT_OF) | Q(drill__feature__isnull=False)
    drills = player.games.filter(mode__in=[FEATURE.key, WORKOUT.key, *_HABIT_OF], turn__gt=0)
    ended = drills.filter(has_topic, void=False, ended_at__isnull=False)
    rows = ended.order_by("-ended_at").values_list(
        "mode", "drill__feature", "created_at", "drill__named_gap"
    )
    focuses: dict[Topic, Focus] = {}
    last_drilled: dict[Topic, datetime] = {}
    for mode, number, dealt_at, gap in reversed(list(rows[:RECENT_DRILLS])):
        topic = _HABIT_OF.get(mode) or Feature(cast(int, number))
        focus = focuses.pop(topic, None)
        if (
            focus is None
            or dealt_at - last_drilled[topic] > LONGEST_BREAK
            or (focus.named_gap is None and gap is not None)
        ):
            focus = Focus(topic, dealt_at, gap)
        focuses[topic], last_drilled[topic] = focus, dealt_at
    return list(reversed(focuses.values()))


class Findings(NamedTuple):
    games: list[Game]
    """The player's latest coached games, oldest first."""

    searches: Searches
    """Those of `games`."""

    focuses: list[Focus]
    lately: dict[Topic, Searches]
    """For each focus with enough games since its pick, the searches that say how it is now."""

    diagnosis: Diagnosis | None


def findings_of(player: User) -> Findings:
    games, focuses = coached_games(player), focuses_of(player)
    searches = searches_in(games)
    lately = {}
    for focus in focuses:
        since = searches_among(searches, _since(focus, games))
        if len(since) >= FEWEST_FINDS:
            lately[focus.topic] = latest_of(since)
    diagnosis = diagnose(searches, lately, drilled=focuses[0].topic if focuses else None)
    return Findings(games, searches, focuses, lately, diagnosis)


def _since(focus: Focus, games: list[Game]) -> list[Game]:
    return [game for game in games if game.created_at > focus.picked_at]


def diagnosis_of(player: User) -> Diagnosis | None:
    """The player's advice and costs, as Train shows them. None if they have too few games."""
    return findings_of(player).diagnosis


class Trial(NamedTuple):
    """A focus, its evidence and its verdict."""

    focus: Focus
    games: list[Game]
    before: Searches
    since: Searches
    """A long focus is known by its first games and its latest."""

    progress: Progress


def trial_of(player: User, focus: Focus, findings: Findings) -> Trial:
    games = coached(player.games.all())
    earlier = games.filter(created_at__lte=focus.picked_at).order_by("-created_at")
    before = first_to_hold(FINDS_BY_THE_PICK, earlier[:_GAMES_BY_THE_PICK])
    after = _since(focus, findings.games)
    if after:
        first = games.filter(created_at__gt=focus.picked_at, created_at__lt=after[0].created_at)
        after += first_to_hold(FINDS_BY_THE_PICK, first.order_by("created_at")[:_GAMES_BY_THE_PICK])
    searches = searches_in(before + after)
    since = searches_among(searches, after)
    progress = judge(focus.topic, since, focus.named_gap)
    return Trial(focus, before + after, searches_among(searches, before), since, progress)
