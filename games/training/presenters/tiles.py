"""The drills on offer, each with the player's own record in it."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext

from accounts.models import User
from games import days
from games.engine import DRILLS, Cards, Feature, Mode
from games.models import Game
from games.parts import StartButton
from games.presenters import wording
from games.presenters.charts import sparkline
from games.training.models import FEATURE, GROUP, RETRY, THIRD, UNLIKE, WORKOUT
from games.training.selectors.drills import Trend, day_streak, latest_trends, running_drills
from games.training.selectors.queue import Queue, queue_of

from .drills import drill_button, feature_key, queue_note
from .examples import cards_from

# Each picture is a few clusters of cards.
_PICTURES = {
    WORKOUT: ("2010", "1121", "0202", "1200"),
    FEATURE: ("0110 1110 2110",),
    GROUP: ("0100 1010 2220", "1202"),
    UNLIKE: ("0000 1111 2222",),
    RETRY: ("1001 2120", "2212 0021"),
    THIRD: ("0021 1121", "2221"),
}


class Record(NamedTuple):
    caption: str
    best: str
    latest: str
    line: str
    line_label: str


class Choice(NamedTuple):
    key: str
    label: str


@dataclass(frozen=True)
class Tile:
    mode: Mode
    picture: list[Cards]
    status: str
    record: Record | None
    running: Game | None
    button: StartButton | None
    features: list[Choice]


def present_tiles(player: User | None) -> list[Tile]:
    trends = latest_trends(player) if player else {}
    running = running_drills(player) if player else {}
    queue = queue_of(player) if player else Queue(0, 0, None)
    statuses = {WORKOUT: _streak(player, trends.get(WORKOUT.key)), RETRY: _due(queue)}
    features = [Choice(feature_key(one), capfirst(wording.feature_name(one))) for one in Feature]
    return [
        Tile(
            mode=mode,
            picture=[cards_from(codes) for codes in _PICTURES[mode]],
            status=statuses.get(mode, ""),
            record=_record(trends[key]) if key in trends else None,
            running=running.get(key),
            button=drill_button(mode, wording.mode_name(mode))
            if queue.due or mode is not RETRY
            else None,
            features=features if mode is FEATURE else [],
        )
        for key, mode in DRILLS.items()
    ]


def _due(queue: Queue) -> str:
    is_empty = not queue.due and queue.next_due_on is None
    return gettext("No board is waiting.") if is_empty else queue_note(queue)


def _streak(player: User | None, workouts: Trend | None) -> str:
    if not (player and workouts and (length := day_streak(player, WORKOUT))):
        return gettext("Do one today to start a streak.")
    if workouts.runs[-1].game.day == days.today():
        streak = ngettext(
            "Done for today! Your streak is %(count)s day.",
            "Done for today! Your streak is %(count)s days.",
            length,
        )
    else:
        streak = ngettext(
            "Do one today to keep your streak of %(count)s day.",
            "Do one today to keep your streak of %(count)s days.",
            length,
        )
    return streak % {"count": length}


def _record(trend: Trend) -> Record:
    times = [run.board_ms for run in trend.runs]
    caption = gettext("Time for each board")
    if size := trend.board_size:
        caption = ngettext(
            "Time for each board of %(count)s card", "Time for each board of %(count)s cards", size
        ) % {"count": size}
    label = ngettext(
        "Your last %(count)s drill went from %(first)s to %(last)s a board.",
        "Your last %(count)s drills went from %(first)s to %(last)s a board.",
        len(times),
    )
    first, last = wording.seconds(times[0]), wording.seconds(times[-1])
    return Record(
        caption=caption,
        best=wording.seconds(trend.best.board_ms) if trend.best else "",
        latest=last,
        line=sparkline(times) if len(times) > 1 else "",
        line_label=label % {"count": len(times), "first": first, "last": last},
    )
