"""Where a game's time goes, as rows of bars on one scale."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext

from games.engine import Cards, Feature
from games.models import Game
from games.presenters import wording
from games.presenters.charts import seconds_between, whole_seconds
from games.selectors.misses import MissTally, misses_by_player
from games.training.coach.diagnosis import Diagnosis
from games.training.selectors.costs import costs_of, pace_ms, typical_shares
from games.training.selectors.evidence import UsualGame

from .examples import NOTHING_IN_COMMON, near_miss_in, only_differing_in


class _Cause(NamedTuple):
    name: str
    note: str
    cards: Cards = ()
    range_ms: tuple[float, ...] = ()
    is_weakness: bool = False


class Row(NamedTuple):
    """Its places are percentages of the bar's width."""

    name: str
    note: str
    cards: Cards
    is_weakness: bool
    time: str
    typical: str
    bar_x: str
    bar_width: str
    range_xs: list[str]


@dataclass(frozen=True)
class Breakdown:
    rows: list[Row]
    zero_x: str
    basis: str
    has_typical: bool


def present_breakdown(diagnosis: Diagnosis, games: list[Game], usual: UsualGame) -> Breakdown:
    causes = _causes(diagnosis, misses_by_player(games)[games[0].player_id], usual)
    costs = costs_of(diagnosis, games).times(usual.finds)
    shares = typical_shares()
    typical = shares.times(pace_ms(diagnosis) * usual.finds) if shares else None
    ends = [0, 1000, *costs, *(ms for cause in causes for ms in cause.range_ms)]
    low, width = min(ends), max(ends) - min(ends)

    def x(ms: float) -> str:
        return f"{100 * (ms - low) / width:.1f}"

    others = gettext("Others: %(time)s")
    rows = [
        Row(
            name=cause.name,
            note=cause.note,
            cards=cause.cards,
            is_weakness=cause.is_weakness,
            time=_lost_or_saved(ms),
            typical=others % {"time": _lost_or_saved(typical[index])} if typical else "",
            bar_x=x(min(ms, 0)),
            bar_width=f"{100 * abs(ms) / width:.1f}",
            range_xs=[x(end) for end in cause.range_ms],
        )
        for index, (cause, ms) in enumerate(zip(causes, costs, strict=True))
    ]
    return Breakdown(rows, x(0), _basis(len(games), usual), has_typical=typical is not None)


def _causes(diagnosis: Diagnosis, misses: MissTally, usual: UsualGame) -> list[_Cause]:
    """In the order of `Costs`."""
    features = []
    for feature in Feature:
        cost = diagnosis.costs[feature]
        ends = usual.finds * cost.low_ms, usual.finds * cost.high_ms
        name = capfirst(wording.feature_name(feature))
        note = _range_note(*ends)
        is_weakness = feature is diagnosis.weakness
        features.append(_Cause(name, note, only_differing_in(feature), ends, is_weakness))
    near_miss = near_miss_in(misses.most_at_fault[0]) if misses.misses else ()
    return [
        *features,
        _Cause(
            gettext("Little in common"),
            gettext("Sets that differ in many features."),
            NOTHING_IN_COMMON,
        ),
        _Cause(gettext("Stalls"), gettext("Boards that held you far longer than usual.")),
        _Cause(gettext("Misses"), _at_fault(misses), near_miss),
    ]


def _lost_or_saved(ms: float) -> str:
    if round(ms / 1000) < 0:
        return gettext("%(time)s saved") % {"time": whole_seconds(-ms)}
    return whole_seconds(ms)


def _range_note(low_ms: float, high_ms: float) -> str:
    """In words that need no minus sign."""
    if low_ms > 0:
        return gettext("Probably %(span)s.") % {"span": seconds_between(low_ms, high_ms)}
    if high_ms < 0:
        span = seconds_between(-high_ms, -low_ms)
        return gettext("A strength! It probably saves you %(span)s.") % {"span": span}
    return gettext("No clear difference.")


def _at_fault(tally: MissTally) -> str:
    features = tally.most_at_fault
    if not features:
        return gettext("You made no misses.")
    if len(features) == 1:
        note = ngettext(
            "At fault in your %(count)s miss: %(features)s.",
            "Most often at fault: %(features)s, in %(faults)s of %(count)s misses.",
            tally.misses,
        )
    else:
        note = ngettext(
            "At fault in your %(count)s miss: %(features)s.",
            "Most often at fault: %(features)s, each in %(faults)s of %(count)s misses.",
            tally.misses,
        )
    names = ", ".join(map(wording.feature_name, features))
    faults = tally.by_feature[features[0]]
    return note % {"features": names, "faults": faults, "count": tally.misses}


def _basis(games: int, usual: UsualGame) -> str:
    return ngettext(
        "Lost in a game of %(mode)s, from your last %(count)s game.",
        "Lost in a game of %(mode)s, from your last %(count)s games.",
        games,
    ) % {"mode": wording.mode_name(usual.mode), "count": games}
