"""A chart of a few lines over the same days. Positions are as in `charts`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .charts import Scale, Tick
from .wording import NOTHING


class Line(NamedTuple):
    name: str
    points: str


class Moment(NamedTuple):
    x: str
    when: str
    values: list[str]
    readout: str


@dataclass(frozen=True)
class LineChart:
    ticks: list[Tick]
    lines: list[Line]
    moments: list[Moment]


def line_chart(
    whens: list[str],
    series: Mapping[str, Sequence[float | None]],
    steps: tuple[int, ...],
    write: Callable[[float], str],
    write_tick: Callable[[float], str],
) -> LineChart:
    """Each named series has a value or None for each of two or more days, evenly spaced."""
    known = {
        name: {index: value for index, value in enumerate(values) if value is not None}
        for name, values in series.items()
    }
    highest = max((value for values in known.values() for value in values.values()), default=0)
    scale = Scale.around(0, highest, steps)
    xs = [f"{100 * index / (len(whens) - 1):.1f}" for index in range(len(whens))]

    def line(name: str, values: dict[int, float]) -> Line:
        points = " ".join(f"{xs[index]},{scale.y(value)}" for index, value in values.items())
        return Line(name, points)

    def moment(index: int, when: str) -> Moment:
        texts = {name: write(one[index]) for name, one in known.items() if index in one}
        readout = " ".join([f"{when}.", *(f"{name}: {text}." for name, text in texts.items())])
        return Moment(xs[index], when, [texts.get(name, NOTHING) for name in known], readout)

    return LineChart(
        ticks=[Tick(scale.y(value), write_tick(value)) for value in scale.values],
        lines=[line(name, values) for name, values in known.items()],
        moments=[moment(index, when) for index, when in enumerate(whens)],
    )
