"""Whether training worked: a verdict, and the topic's cost in real games over time."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games import days
from games.engine import Feature
from games.presenters import dates
from games.presenters.charts import BandChart, Reading, band_chart
from games.training.coach.progress import FEWEST_FINDS, Progress
from games.training.coach.race import fit
from games.training.coach.searches import Searches
from games.training.coach.topics import TOPICS, Habit, Topic, cost_of
from games.training.selectors.evidence import UsualGame
from games.training.selectors.focuses import Findings, Trial

from .drills import feature_key
from .lead import topic_name

_VERDICTS = {
    Progress.UNCLEAR: _("No clear change yet."),
    Progress.EVEN: _("That weak spot does not show now. It has gone, or it was bad luck."),
    Progress.SMALLER: _("Yes. It slows you down less than it did."),
    Progress.GONE: _("Yes. That weak spot has all but gone."),
}
_BEGINNINGS = {
    Feature.NUMBER: _("You began to train number on %(day)s."),
    Feature.SHAPE: _("You began to train shape on %(day)s."),
    Feature.SHADING: _("You began to train shading on %(day)s."),
    Feature.COLOUR: _("You began to train colour on %(day)s."),
    Habit.UNLIKE: _("You began to train sets with little in common on %(day)s."),
    Habit.LONG: _("You began to train against long searches on %(day)s."),
    Habit.MISSES: _("You began to train against misses on %(day)s."),
}


class Tab(NamedTuple):
    query: str
    label: str
    is_current: bool


@dataclass(frozen=True)
class Outcome:
    key: str
    progress: Progress
    verdict: str
    began: str
    chart: BandChart | None
    tabs: list[Tab]
    """One for each topic that was trained, if there are several."""


def present_outcome(trial: Trial, findings: Findings, usual: UsualGame) -> Outcome:
    topic = trial.focus.topic
    dealt_at = {game.pk: game.created_at for game in trial.games}

    def reading(part: Searches) -> Reading:
        when = dates.day(days.day_of(dealt_at[part.game[-1]]))
        return Reading(when, *(usual.finds * ms for ms in cost_of(topic, fit(part))))

    chart = None
    # The last point is what the coach costs the topic on, so the chart ends at the coach's figure.
    if (latest := findings.lately.get(topic)) is not None:
        after = [*_parts(trial.since[: -len(latest)]), latest]
        chart = band_chart([*map(reading, _parts(trial.before))], [*map(reading, after)])
    trained = {focus.topic for focus in findings.focuses}
    tabs = [Tab(_query(one), topic_name(one), one is topic) for one in TOPICS if one in trained]
    return Outcome(
        key=_key(topic),
        progress=trial.progress,
        verdict=_verdict(trial.progress, len(trial.since), usual),
        began=_BEGINNINGS[topic] % {"day": dates.day(days.day_of(trial.focus.picked_at))},
        chart=chart,
        tabs=tabs if len(tabs) > 1 else [],
    )


def _key(topic: Topic) -> str:
    return topic.value if isinstance(topic, Habit) else feature_key(topic)


def _query(topic: Topic) -> str:
    return f"{'advice' if isinstance(topic, Habit) else 'feature'}={_key(topic)}"


def _verdict(progress: Progress, finds: int, usual: UsualGame) -> str:
    if progress is not Progress.TOO_EARLY:
        return str(_VERDICTS[progress])
    games = max(1, ceil((FEWEST_FINDS - finds) / usual.finds))
    return ngettext(
        "Too early to say. Play about %(count)s more game.",
        "Too early to say. Play about %(count)s more games.",
        games,
    ) % {"count": games}


def _parts(searches: Searches) -> list[Searches]:
    """Even runs, one for each point. No search is in two, so no point leans on another."""
    count = len(searches) // FEWEST_FINDS
    edges = [len(searches) * index // count for index in range(count + 1)] if count else []
    return [searches[start:end] for start, end in pairwise(edges)]
