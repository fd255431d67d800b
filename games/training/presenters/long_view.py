"""The long view: how a player's searching has changed, and which cards they overlook."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from games import days
from games.engine import Cards
from games.presenters import dates, wording
from games.presenters.charts import COUNT_STEPS, TIME_STEPS_MS, whole_seconds
from games.presenters.line_chart import LineChart, line_chart
from games.selectors.summaries import finds_in
from games.training.coach.habits import Overlooked, overlooked
from games.training.coach.long_view import (
    DIFFERING,
    Figure,
    has_changed,
    long_percent,
    typical_ms,
    typical_ms_when,
)
from games.training.selectors.evidence import UsualGame, coached_games, usual_game
from games.training.selectors.long_view import Stretch, stretches_of

from .examples import cards_from

# A set in which one feature differs, then two, three and four.
_EXAMPLES = ("0202 1202 2202", "0200 1201 2202", "0000 1101 2202", "0000 1111 2222")
# The server cannot know which way round a screen lays the board, so these hold for both.
_HABITS = {
    Overlooked.NEW_CARDS: _("You often overlook the cards that were just dealt."),
    Overlooked.CORNERS: _("You often overlook the corners of the board."),
    Overlooked.MIDDLE: _("You often overlook the middle of the board."),
    Overlooked.FIRST_END: _(
        "You often overlook the left of a wide board, or the top of a tall one."
    ),
    Overlooked.LAST_END: _(
        "You often overlook the right of a wide board, or the bottom of a tall one."
    ),
    Overlooked.FIRST_SIDE: _(
        "You often overlook the top of a wide board, or the left of a tall one."
    ),
    Overlooked.LAST_SIDE: _(
        "You often overlook the bottom of a wide board, or the right of a tall one."
    ),
}


class _Words(NamedTuple):
    changed: StrOrPromise
    unchanged: StrOrPromise


_PACE = _Words(
    _("A typical find took you %(first)s at first, and takes %(last)s now."),
    _("A typical find takes you %(last)s. That has not clearly changed."),
)
_LONG_SEARCHES = _Words(
    _("Long searches took %(first)s of your time at first, and take %(last)s now."),
    _("Long searches take %(last)s of your time. That has not clearly changed."),
)
_KIND = _Words(_("From %(first)s to %(last)s"), "%(last)s")


@dataclass(frozen=True)
class Habit:
    key: str
    sentence: str
    remedy: str


class Kind(NamedTuple):
    name: str
    example: Cards
    time: str


@dataclass(frozen=True)
class History:
    mode_name: str
    pace: str
    finds: LineChart
    legend: list[Kind]
    long_searches: str
    long_shares: LineChart


@dataclass(frozen=True)
class LongView:
    habits: list[Habit]
    history: History | None


def present_long_view(player: User) -> LongView:
    recent = coached_games(player)
    finds, usual = finds_in(game.pk for game in recent), usual_game(recent)
    habits = overlooked(finds.ms, finds.cards, finds.offers, finds.find_of_offer)
    stretches = stretches_of(player, usual)
    return LongView(list(map(_habit, habits)), _history(stretches, usual) if stretches else None)


def _habit(habit: Overlooked) -> Habit:
    if habit is Overlooked.NEW_CARDS:
        remedy = gettext("After each find, look at the new cards first.")
    else:
        remedy = gettext("Look through the biggest group, wherever its cards lie.")
    return Habit(habit.name.lower().replace("_", "-"), str(_HABITS[habit]), remedy)


def _history(stretches: list[Stretch], usual: UsualGame) -> History:
    whens = [dates.day(days.day_of(stretch.ended_at)) for stretch in stretches]
    parts = [stretch.searches for stretch in stretches]
    kinds = {
        _differing(count): [typical_ms_when(count, part) for part in parts] for count in DIFFERING
    }
    times = {name: [one.value if one else None for one in kind] for name, kind in kinds.items()}
    finds = line_chart(whens, times, TIME_STEPS_MS, _seconds, whole_seconds)
    shares = [long_percent(part) for part in parts]
    percents = {gettext("Time in long searches"): [share.value for share in shares]}
    return History(
        mode_name=wording.mode_name(usual.mode),
        pace=_change([typical_ms(part) for part in parts], _seconds, _PACE),
        finds=finds,
        legend=[
            Kind(line.name, cards_from(codes), _change(kinds[line.name], _seconds, _KIND))
            for line, codes in zip(finds.lines, _EXAMPLES, strict=True)
        ],
        long_searches=_change(shares, _percent, _LONG_SEARCHES),
        long_shares=line_chart(whens, percents, COUNT_STEPS, _percent, _percent),
    )


def _change(figures: Sequence[Figure | None], write: Callable[[float], str], words: _Words) -> str:
    """The first figure is given only if it clearly changed. A lone figure has no line to label."""
    known = [figure for figure in figures if figure]
    if len(known) <= 1:
        return ""
    texts = {"first": write(known[0].value), "last": write(known[-1].value)}
    is_clear = has_changed(known) and texts["first"] != texts["last"]
    return (words.changed if is_clear else words.unchanged) % texts


def _differing(count: int) -> str:
    name = ngettext("%(count)s feature differs", "%(count)s features differ", count)
    return name % {"count": count}


def _seconds(ms: float) -> str:
    if ms >= 60_000:
        return whole_seconds(ms)
    time = gettext("%(seconds)s s") % {"seconds": number_format(f"{ms / 1000:.1f}")}
    return time.replace(" ", "\N{NO-BREAK SPACE}")


def _percent(percent: float) -> str:
    return gettext("%(percent)s%%") % {"percent": round(percent)}
