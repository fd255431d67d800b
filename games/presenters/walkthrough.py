"""The method's whole way over one board, for `cards/guide.html` to step through."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import ngettext

from games.engine.method import Found, NoSet, Pair, Step

from .faces import Look
from .guide import GuideStep, present_steps


class Walkthrough(NamedTuple):
    steps: list[GuideStep]
    closing: str
    """It is said with the last step."""


def present_walkthrough(steps: Iterable[Step], look: Look) -> Walkthrough | None:
    """It ends on the last set that the steps find. None if they find none."""
    way = list(steps)
    finds = [place for place, step in enumerate(way) if isinstance(step, Found)]
    if not finds:
        return None
    way = way[: finds[-1] + 1]
    return Walkthrough(present_steps(way, look), _closing(_count_checks(way), len(finds)))


def _count_checks(steps: list[Step]) -> int:
    """A check is one pair, or one group of three. A pair's own set is no further check."""
    return sum(
        isinstance(step, Pair | NoSet) or (isinstance(step, Found) and not isinstance(before, Pair))
        for before, step in pairwise([None, *steps])
    )


def _closing(checks: int, sets: int) -> str:
    if sets == 1:
        closing = ngettext(
            "The method needed %(checks)s check.", "The method needed %(checks)s checks.", checks
        )
    else:
        closing = ngettext(
            "The method found all %(sets)s sets in %(checks)s check.",
            "The method found all %(sets)s sets in %(checks)s checks.",
            checks,
        )
    return closing % {"checks": checks, "sets": sets}
