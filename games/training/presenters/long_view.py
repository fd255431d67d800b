"""The long view: how a player's searching has changed, and which cards they overlook."""

from dataclasses import dataclass

from django.utils.formats import number_format
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games import days
from games.engine import Cards
from games.presenters import dates, wording
from games.presenters.charts import COUNT_STEPS, TIME_STEPS_MS, whole_seconds
from games.presenters.line_chart import Line, LineChart, line_chart
from games.selectors.summaries import finds_in
from games.training.coach.habits import Overlooked, overlooked
from games.training.coach.long_view import DIFFERING, Figures, figures_of, pace_differs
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


@dataclass(frozen=True)
class Habit:
    key: str
    sentence: str
    remedy: str


@dataclass(frozen=True)
class History:
    mode_name: str
    pace: str
    finds: LineChart
    long_searches: str
    long_shares: LineChart

    @property
    def legend(self) -> list[tuple[Line, Cards]]:
        return list(zip(self.finds.lines, map(cards_from, _EXAMPLES), strict=True))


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
    figures = [figures_of(stretch.searches) for stretch in stretches]
    times = {
        _differing(count): [one.by_differing_ms[index] for one in figures]
        for index, count in enumerate(DIFFERING)
    }
    shares = [100 * one.long_share for one in figures]
    long_searches = gettext(
        "Long searches took %(first)s of your time at first, and take %(last)s now."
    )
    is_changed = pace_differs(stretches[0].searches, stretches[-1].searches)
    return History(
        mode_name=wording.mode_name(usual.mode),
        pace=_pace(figures[0], figures[-1], is_changed=is_changed),
        finds=line_chart(whens, times, TIME_STEPS_MS, _seconds, whole_seconds),
        long_searches=long_searches % {"first": _percent(shares[0]), "last": _percent(shares[-1])},
        long_shares=line_chart(
            whens, {gettext("Time in long searches"): shares}, COUNT_STEPS, _percent, _percent
        ),
    )


def _pace(first: Figures, last: Figures, *, is_changed: bool) -> str:
    times = {"first": _seconds(first.typical_ms), "last": _seconds(last.typical_ms)}
    if not is_changed or times["first"] == times["last"]:
        return gettext("A typical find takes you %(last)s. That has not clearly changed.") % times
    return gettext("A typical find took you %(first)s at first, and takes %(last)s now.") % times


def _differing(count: int) -> str:
    name = ngettext("%(count)s feature differs", "%(count)s features differ", count)
    return name % {"count": count}


def _seconds(ms: float) -> str:
    time = gettext("%(seconds)s s") % {"seconds": number_format(f"{ms / 1000:.1f}")}
    return time.replace(" ", "\N{NO-BREAK SPACE}")


def _percent(percent: float) -> str:
    return gettext("%(percent)s%%") % {"percent": round(percent)}
