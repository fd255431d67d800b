"""Whether training worked: a verdict, and the feature's cost in real games over time."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games import days
from games.engine import Feature
from games.models import Game
from games.presenters import dates, wording
from games.presenters.charts import BandChart, Reading, band_chart
from games.training.coach.diagnosis import cost_of
from games.training.coach.progress import FEWEST_FINDS, Progress
from games.training.coach.race import fit
from games.training.coach.searches import Searches
from games.training.selectors.evidence import UsualGame, searches_among
from games.training.selectors.focuses import Focus, Trial

from .drills import feature_key

# With fewer, a point's range would be too wide to show anything.
_FINDS_A_POINT = 175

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
}


class Tab(NamedTuple):
    key: str
    label: str
    is_current: bool


@dataclass(frozen=True)
class Outcome:
    feature: Feature
    progress: Progress
    verdict: str
    began: str
    chart: BandChart | None
    tabs: list[Tab]
    """One for each feature that was trained, if there are several."""

    @property
    def key(self) -> str:
        return feature_key(self.feature)


def present_outcome(trial: Trial, focuses: list[Focus], usual: UsualGame) -> Outcome:
    focus, games, searches, since, progress = trial

    def readings(run: list[Game]) -> list[Reading]:
        return [_reading(focus.feature, part, searches, usual) for part in _parts(run)]

    before, after = readings(games.before), readings(games.first) + readings(games.latest)
    tabs = [
        Tab(feature_key(one.feature), capfirst(wording.feature_name(one.feature)), one is focus)
        for one in sorted(focuses)
    ]
    return Outcome(
        feature=focus.feature,
        progress=progress,
        verdict=_verdict(progress, len(since), usual),
        began=_BEGINNINGS[focus.feature] % {"day": dates.day(days.day_of(focus.picked_at))},
        chart=band_chart(before, after) if before or after else None,
        tabs=tabs if len(tabs) > 1 else [],
    )


def _verdict(progress: Progress, finds: int, usual: UsualGame) -> str:
    if progress is not Progress.TOO_EARLY:
        return str(_VERDICTS[progress])
    games = max(1, ceil((FEWEST_FINDS - finds) / usual.finds))
    return ngettext(
        "Too early to say. Play about %(count)s more game.",
        "Too early to say. Play about %(count)s more games.",
        games,
    ) % {"count": games}


def _parts(games: list[Game]) -> list[list[Game]]:
    """Even runs of games, one for each point. No game is in two, so no point leans on another."""
    count = min(len(games), sum(game.turn for game in games) // _FINDS_A_POINT)
    edges = [len(games) * index // count for index in range(count + 1)] if count else []
    return [games[start:end] for start, end in pairwise(edges)]


def _reading(feature: Feature, games: list[Game], searches: Searches, usual: UsualGame) -> Reading:
    cost = cost_of(feature, fit(searches_among(searches, games)))
    when = dates.day(days.day_of(games[-1].created_at))
    return Reading(when, *(usual.finds * ms for ms in cost))
