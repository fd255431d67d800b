"""How one finished drill went, against the player's earlier ones."""

from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.engine import DRILLS, Mode
from games.presenters import wording
from games.training.models import FEATURE, GROUP, RETRY, SEARCHES, THIRD, UNLIKE, WORKOUT, Drill
from games.training.selectors.drills import (
    Run,
    Trend,
    day_streak,
    drill_before,
    next_board_size,
    solves_by_part,
    trend_of,
)
from games.training.selectors.queue import Solve

_PART_NAMES = {
    THIRD: _("Third cards"),
    GROUP: _("Biggest group"),
    UNLIKE: _("Little in common"),
    FEATURE: _("One-set boards"),
    RETRY: _("Your slow boards"),
}
# A smaller change than this is called level.
_LEAST_CHANGE_MS = 100


class PartRow(NamedTuple):
    name: str
    board_ms: float
    change: str
    is_better: bool


@dataclass(frozen=True)
class DrillResult:
    best_tag: str
    rows: list[PartRow]
    has_last_time: bool
    notes: list[str]
    template: str = "training/_drill_result.html"


def present_drill_result(drill: Drill) -> DrillResult:
    game = drill.game
    parts, before = solves_by_part(drill), drill_before(game)
    parts_before = solves_by_part(before) if before else {}
    if before and before.board_size != drill.board_size:
        parts_before = {part: one for part, one in parts_before.items() if part not in SEARCHES}
    shown = sum(solve.was_shown for solves in parts.values() for solve in solves)
    earlier = trend_of(game.player, game.rules, drill.board_size, drill.emphasis, game.ended_at)
    board_ms = Run(game).board_ms
    is_best = not shown and (earlier.best is None or board_ms < earlier.best.board_ms)
    notes = (_shown(shown), _emphasis(drill), _best(earlier), _next_size(drill), _streak(drill))
    return DrillResult(
        best_tag=gettext("Your best yet in this drill") if is_best and earlier.runs else "",
        rows=[_row(part, solves, parts_before.get(part)) for part, solves in parts.items()],
        has_last_time=any(part in parts_before for part in parts),
        notes=[note for note in notes if note],
    )


def _row(part: Mode, solves: list[Solve], before: list[Solve] | None) -> PartRow:
    name, ms = str(_PART_NAMES[part]), fmean(solve.ms for solve in solves)
    if before is None:
        return PartRow(name, ms, wording.NOTHING, is_better=False)
    gain = fmean(solve.ms for solve in before) - ms
    if abs(gain) < _LEAST_CHANGE_MS:
        return PartRow(name, ms, gettext("About the same"), is_better=False)
    change = gettext("%(time)s faster") if gain > 0 else gettext("%(time)s slower")
    return PartRow(name, ms, change % {"time": wording.seconds(abs(gain))}, is_better=gain > 0)


def _shown(count: int) -> str:
    if not count:
        return gettext("You found every set yourself.")
    return ngettext(
        "You were shown %(count)s set. That board will come back.",
        "You were shown %(count)s sets. Those boards will come back.",
        count,
    ) % {"count": count}


def _emphasis(drill: Drill) -> str:
    if not drill.emphasis:
        return ""
    name = wording.mode_name(DRILLS[drill.emphasis])
    return gettext("The coach gave you extra boards from “%(drill)s”.") % {"drill": name}


def _best(earlier: Trend) -> str:
    if earlier.best is None:
        return ""
    time = wording.seconds(earlier.best.board_ms)
    return gettext("Your best before this was %(time)s a board.") % {"time": time}


def _next_size(drill: Drill) -> str:
    if drill.board_size is None:
        return ""
    if (size := next_board_size(drill.game.player, drill.game.rules)) == drill.board_size:
        return ""
    if size > drill.board_size:
        note = ngettext(
            "You are quick! Next time, each board has %(count)s card.",
            "You are quick! Next time, each board has %(count)s cards.",
            size,
        )
    else:
        note = ngettext(
            "Next time is easier: each board has %(count)s card.",
            "Next time is easier: each board has %(count)s cards.",
            size,
        )
    return note % {"count": size}


def _streak(drill: Drill) -> str:
    if drill.game.mode != WORKOUT.key or not (length := day_streak(drill.game.player, WORKOUT)):
        return ""
    return ngettext("Workout streak: %(count)s day.", "Workout streak: %(count)s days.", length) % {
        "count": length
    }
