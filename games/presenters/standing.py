"""Of a whole history: where the player stands, which way they are going, and their records."""

from typing import NamedTuple
from uuid import UUID

from django.utils.formats import number_format
from django.utils.translation import gettext

from games.engine import Mode
from games.selectors.progress import Direction, Record
from games.selectors.stats import Activity, Stats

from . import dates, wording
from .figures import Figure, present_averages, to_days, to_game
from .levels import HUNDREDTH_MS, LevelCard, present_level


class DirectionWords(NamedTuple):
    headline: str
    detail: str
    is_gaining: bool = False


class Standing(NamedTuple):
    lead: Figure | None
    direction: DirectionWords | None
    level: LevelCard | None
    figures: list[Figure]


def present_standing(stats: Stats, played: Activity, mode: Mode) -> Standing:
    lead, others = None, []
    for pair in stats.averages:
        for figure in present_averages([pair], mode, stats.ids):
            if stats.direction and stats.direction.size == pair.strict.size:
                lead = figure
            else:
                others.append(figure)
    if played.streak:
        url = to_days(mode, played.streak_days[-1], played.streak_days[0])
        others.append(Figure(gettext("Day streak"), number_format(played.streak), url=url))
    return Standing(
        lead=lead,
        direction=_in_words(stats.direction, mode) if stats.direction else None,
        level=present_level(stats.level, mode) if stats.level else None,
        figures=others,
    )


def _in_words(direction: Direction, mode: Mode) -> DirectionWords:
    if direction.before is None:
        return DirectionWords("", gettext("Play a few more games to see which way you are going."))
    if not direction.gain:
        headline = gettext("No clear change")
        detail = gettext(
            "The %(count)s games before averaged %(before)s. The difference could be luck."
        )
    elif direction.gain > 0:
        headline = gettext("You are getting faster")
        detail = gettext(
            "That is %(gap)s better than the %(count)s games before, which averaged %(before)s."
        )
    else:
        headline = gettext("You have slowed down lately")
        detail = gettext(
            "That is %(gap)s behind the %(count)s games before, which averaged %(before)s."
        )
    values = {
        "gap": _gap(abs(direction.gain), mode),
        "count": direction.size,
        "before": wording.figure(direction.before, mode),
    }
    return DirectionWords(headline, detail % values, is_gaining=direction.gain > 0)


def _gap(gap: float, mode: Mode) -> str:
    return wording.figure(gap, mode) if mode.ranks_by_finds else wording.seconds(gap)


class RecordRow(NamedTuple):
    game: UUID
    url: str
    result: str
    day: str
    margin: str


def present_records(oldest_first: list[Record], mode: Mode) -> tuple[RecordRow, ...]:
    """Newest first."""
    rows = [
        RecordRow(
            game=record.game,
            url=to_game(record.game),
            result=wording.figure(mode.measure(record.finds, record.time_ms), mode),
            day=dates.day(record.day),
            margin=_margin(record, beaten, mode) if beaten else gettext("First result"),
        )
        for record, beaten in zip(oldest_first, [None, *oldest_first], strict=False)
    ]
    return tuple(reversed(rows))


def _margin(record: Record, beaten: Record, mode: Mode) -> str:
    if mode.ranks_by_finds and record.finds > beaten.finds:
        return _gap(record.finds - beaten.finds, mode)
    # A win by less than a hundredth is still a win.
    return wording.seconds(max(beaten.time_ms - record.time_ms, HUNDREDTH_MS))
