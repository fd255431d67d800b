"""The coach's one sentence, with cards that show it and what to do about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.engine import MODES, Cards, Feature
from games.models import Game
from games.parts import StartButton, play_button
from games.presenters import wording
from games.presenters.charts import seconds_between, whole_seconds
from games.training.coach.diagnosis import FEWEST_FINDS, Diagnosis
from games.training.coach.topics import Habit, Topic
from games.training.models import FEATURE
from games.training.selectors.evidence import COACHED_MODES, UsualGame, longest_searches
from games.training.selectors.focuses import DRILL_FOR

from .drills import drill_button, feature_key
from .examples import NOTHING_IN_COMMON, example_of

_LONG_BOARDS = 3
_GAMES_FOR_LONG_BOARDS = 5

_HABIT_NAMES = {
    Habit.UNLIKE: _("Little in common"),
    Habit.LONG: _("Long searches"),
    Habit.MISSES: _("Misses"),
}
_COSTS = {
    Feature.NUMBER: _("Sets whose number differs cost you about %(time)s a game."),
    Feature.SHAPE: _("Sets whose shape differs cost you about %(time)s a game."),
    Feature.SHADING: _("Sets whose shading differs cost you about %(time)s a game."),
    Feature.COLOUR: _("Sets whose colour differs cost you about %(time)s a game."),
    Habit.UNLIKE: _("Sets with little in common cost you about %(time)s a game."),
    Habit.LONG: _("Long searches cost you about %(time)s a game."),
    Habit.MISSES: _("Misses cost you about %(time)s a game."),
}
_TIPS = {
    Habit.UNLIKE: _("Take two cards from different groups, and look for their third."),
    Habit.LONG: _("When no set jumps out, find the biggest group and look there first."),
    Habit.MISSES: _("Work out the third card from the first two, before you press."),
}


def topic_name(topic: Topic) -> str:
    if isinstance(topic, Habit):
        return str(_HABIT_NAMES[topic])
    return capfirst(wording.feature_name(topic))


class Link(NamedTuple):
    label: str
    url: str


@dataclass(frozen=True)
class Lead:
    advice: str
    sentence: str
    notes: list[str]
    cards: Cards
    button: StartButton
    """The one thing to do next."""

    other_button: StartButton | None = None
    course: Link | None = None
    boards: Sequence[Link] = ()
    feature: str = ""
    """The named weakness, whether or not it leads. `cost_ms` is its cost in a game."""

    cost_ms: str = ""
    percent_ready: int | None = None
    """How near the coach is to having enough games."""


def waiting_lead(finds: int, usual: UsualGame) -> Lead:
    games = max(1, ceil((FEWEST_FINDS - finds) / usual.finds))
    if finds:
        sentence = ngettext(
            "Play about %(count)s more game, and your coach can say what slows you down.",
            "Play about %(count)s more games, and your coach can say what slows you down.",
            games,
        )
    else:
        sentence = ngettext(
            "Play about %(count)s game, and your coach can say what slows you down.",
            "Play about %(count)s games, and your coach can say what slows you down.",
            games,
        )
    modes = ", ".join(wording.mode_name(MODES[key]) for key in COACHED_MODES)
    which = gettext("These count, if you play with the clock and no hints or pauses: %(modes)s.")
    return Lead(
        advice="more-games",
        sentence=sentence % {"count": games},
        notes=[which % {"modes": modes}, gettext("Until then, drills mix all four features.")],
        cards=NOTHING_IN_COMMON,
        button=play_button(usual.mode),
        other_button=drill_button(FEATURE, gettext("Do a mixed drill")),
        percent_ready=100 * finds // FEWEST_FINDS if finds else None,
    )


def diagnosed_lead(diagnosis: Diagnosis, games: list[Game], usual: UsualGame) -> Lead:
    topic, weakness = diagnosis.advice, diagnosis.weakness

    def sentence(about: Topic) -> str:
        return _COSTS[about] % {"time": whole_seconds(usual.finds * diagnosis.costs[about].ms)}

    label = gettext("Train this")
    if isinstance(topic, Habit):
        advice, button = topic.value, drill_button(DRILL_FOR[topic], label)
        notes = [str(_TIPS[topic]), *([] if weakness is None else [sentence(weakness)])]
    else:
        advice, button = "feature", drill_button(FEATURE, label, topic)
        cost = diagnosis.costs[topic]
        span = seconds_between(usual.finds * cost.low_ms, usual.finds * cost.high_ms)
        saving = gettext(
            "If you saw them as quickly as other sets, you would probably save %(span)s."
        )
        notes = [saving % {"span": span}]
    is_about_searching = topic in (Habit.UNLIKE, Habit.LONG)
    return Lead(
        advice=advice,
        sentence=sentence(topic),
        notes=notes,
        cards=example_of(topic),
        button=button,
        course=Link(gettext("Learn the method"), reverse("course")) if is_about_searching else None,
        boards=_long_boards(games) if topic is Habit.LONG else (),
        feature=feature_key(weakness),
        cost_ms="" if weakness is None else str(round(usual.finds * diagnosis.costs[weakness].ms)),
    )


def _long_boards(games: list[Game]) -> list[Link]:
    return [
        Link(whole_seconds(ms), reverse("review", args=[game.uuid], query={"turn": turn}))
        for game, turn, ms in longest_searches(games[-_GAMES_FOR_LONG_BOARDS:], _LONG_BOARDS)
    ]
