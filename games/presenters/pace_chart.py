"""Games as a race: time runs to the right, and each find is a step up."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext

from games.engine import Mode
from games.parts import Pace

from . import wording
from .charts import COUNT_STEPS, TIME_STEPS_MS, Scale, Tick
from .claim_words import words_for


class Line(NamedTuple):
    label: str
    points: str
    end_x: str
    end_y: str
    summary: str


class Split(NamedTuple):
    find: int
    times: list[str]
    """One for each line."""


@dataclass(frozen=True)
class PaceChart:
    ticks: list[Tick]
    time_ticks: list[Tick]
    lines: list[Line]
    paces: Sequence[Pace]

    @property
    def description(self) -> str:
        return " ".join(line.summary for line in self.lines)

    @property
    def splits(self) -> list[Split]:
        """The rows of its table. A game that had ended by then has a dash."""
        rows = zip_longest(*(pace.times for pace in self.paces))
        return [Split(n, list(map(wording.duration, row))) for n, row in enumerate(rows, 1)]


def pace_chart(paces: Sequence[Pace], mode: Mode) -> PaceChart:
    """One or more games, of any lengths. The first is drawn boldest."""
    slowest_ms = max((ms for pace in paces for ms in pace.times), default=0)
    most = max(len(pace.times) for pace in paces)
    across = _fitted(max(slowest_ms, mode.time_limit_ms or 0), TIME_STEPS_MS)
    up = _fitted(most, COUNT_STEPS)
    return PaceChart(
        ticks=[Tick(up.y(finds), number_format(finds)) for finds in up.values],
        time_ticks=[Tick(across.x(ms), wording.clock(ms)) for ms in across.values],
        lines=[_line(pace, across, up, mode) for pace in paces],
        paces=paces,
    )


def _fitted(high: int, steps: tuple[int, ...]) -> Scale:
    """It ends where the longest game does, so that the race fills the plot."""
    return Scale.around(0, high, steps)._replace(high=max(high, 1))


def _line(pace: Pace, across: Scale, up: Scale, mode: Mode) -> Line:
    times = [0, *pace.times]
    count = len(pace.times)
    summary = gettext("%(label)s: %(finds)s in %(time)s.") % {
        "label": pace.label,
        "finds": words_for(mode).count(count) % {"count": count},
        "time": wording.duration(times[-1]),
    }
    return Line(
        label=pace.label,
        points=" ".join(f"{across.x(ms)},{up.y(finds)}" for finds, ms in enumerate(times)),
        end_x=across.x(times[-1]),
        end_y=up.y(count),
        summary=summary,
    )
