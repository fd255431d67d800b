"""The few boards that took much of a game's time. Its result and its review both lead to them."""

from collections.abc import Sequence
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import apnumber
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import ngettext

from games.engine.dealers import FoundCards
from games.engine.searches import long_searches
from games.models import Game
from games.occasions import occasion_of

_MOST_BOARDS = 5
# Nearly every game has a long search. Below either of these, they are not worth a word.
_LEAST_SHARE = 1 / 3
_LEAST_MS = 10_000


class LongSearches(NamedTuple):
    turns: list[int]
    """The longest first."""

    cost: str
    url: str


def present_long_searches(game: Game, times_ms: Sequence[int]) -> LongSearches | None:
    """`times_ms` has the time of each find, by turn."""
    # A script mixes easy boards with hard ones, and where cards stay a board has many searches.
    # Among face-down cards, the first search is long by nature.
    is_comparable = not (
        game.script or game.rules.found_cards is FoundCards.STAY or game.rules.is_face_down
    )
    if not game.is_finished or not is_comparable or occasion_of(game).is_relaxed:
        return None
    turns = long_searches(times_ms)[:_MOST_BOARDS]
    long_ms, total_ms = sum(times_ms[turn] for turn in turns), game.time_ms or 0
    if not total_ms or long_ms < max(_LEAST_MS, _LEAST_SHARE * total_ms):
        return None
    cost = ngettext(
        "One board took %(percent)s%% of your time.",
        "%(count)s boards took %(percent)s%% of your time.",
        len(turns),
    ) % {"count": apnumber(len(turns)), "percent": round(100 * long_ms / total_ms)}
    url = reverse("review", args=[game.uuid], query={"turn": turns[0]}, fragment="boards")
    return LongSearches(turns, capfirst(cost), url)
