"""Where a game's time goes, as rows of bars on one scale."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext, ngettext

from games.engine import Cards
from games.models import Game
from games.presenters import wording
from games.presenters.charts import whole_seconds
from games.selectors.misses import MissTally, misses_by_player
from games.training.coach.diagnosis import Diagnosis
from games.training.coach.topics import Habit, Topic
from games.training.selectors.costs import pace_ms, typical_shares
from games.training.selectors.evidence import UsualGame

from .examples import example_of, near_miss_in
from .lead import topic_name

# The bars' scale spans at least this, so that a trifle does not fill it.
_LEAST_WIDTH_MS = 1000


class Row(NamedTuple):
    """Its places are percentages of the bar's width."""

    name: str
    note: str
    cards: Cards
    is_advice: bool
    time: str
    typical: str
    bar_width: str
    range_xs: list[str]


@dataclass(frozen=True)
class Breakdown:
    rows: list[Row]
    basis: str
    features_note: str
    has_typical: bool


def present_breakdown(diagnosis: Diagnosis, games: list[Game], usual: UsualGame) -> Breakdown:
    """A feature has a row only if it is the weakness, since the others' costs may be chance."""
    misses, shares = misses_by_player(games)[games[0].player_id], typical_shares()
    highest_ms = max(diagnosis.costs[topic].high_ms for topic in diagnosis.trainable)
    width_ms = max(highest_ms, _LEAST_WIDTH_MS / usual.finds)

    def x(ms: float) -> str:
        return f"{100 * ms / width_ms:.1f}"

    def others(share: float) -> str:
        time = whole_seconds(share * pace_ms(diagnosis) * usual.finds)
        return gettext("Others: %(time)s") % {"time": time}

    def row(topic: Topic) -> Row:
        cost = diagnosis.costs[topic]
        has_fault = topic is Habit.MISSES and misses.misses
        return Row(
            name=topic_name(topic),
            note=_note(topic, misses),
            cards=near_miss_in(misses.most_at_fault[0]) if has_fault else example_of(topic),
            is_advice=topic is diagnosis.advice,
            time=whole_seconds(usual.finds * cost.ms),
            typical=others(shares[topic]) if shares else "",
            bar_width=x(cost.ms),
            range_xs=[x(cost.low_ms), x(cost.high_ms)],
        )

    return Breakdown(
        rows=[row(topic) for topic in diagnosis.trainable],
        basis=_basis(len(games), usual),
        features_note=gettext("No one feature clearly slows you down.")
        if diagnosis.weakness is None
        else "",
        has_typical=shares is not None,
    )


def _note(topic: Topic, misses: MissTally) -> str:
    match topic:
        case Habit.UNLIKE:
            return gettext("Sets that differ in many features.")
        case Habit.LONG:
            return gettext("Boards that held you far longer than usual.")
        case Habit.MISSES:
            return _at_fault(misses)
        case _:
            return gettext("You are slower on this feature than on your other three.")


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
