"""The organisers' table of progress, on the page and for a spreadsheet."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple
from unicodedata import normalize

from django.core.paginator import Paginator
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import number_format
from django.utils.text import capfirst, format_lazy
from django.utils.translation import get_language, gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from config.common.names import alphabetical
from games.challenges.models import Attempt
from games.clubs.models import Club
from games.clubs.selectors.clubs import PAGE_SIZE, by_name, members_among, page_of
from games.clubs.selectors.kept import LARGE_CLUB, kept
from games.clubs.selectors.latest import LATEST_GAMES
from games.clubs.selectors.progress import (
    FEWEST_FOR_A_TREND,
    LATEST_FINDS,
    Progress,
    page_about,
    progress_of,
)
from games.clubs.selectors.rounds import open_rounds_of
from games.presenters import dates, wording
from games.presenters.lists import Paging, present_paging

from .rounds import Live
from .stuck import present_stuck

HEADER = (
    pgettext_lazy("heading in a spreadsheet", "name"),
    pgettext_lazy("heading in a spreadsheet", "games"),
    pgettext_lazy("heading in a spreadsheet", "typical_find_ms"),
    pgettext_lazy("heading in a spreadsheet", "typical_find_mode"),
    pgettext_lazy("heading in a spreadsheet", "trend_percent"),
    pgettext_lazy("heading in a spreadsheet", "accuracy_percent"),
    pgettext_lazy("heading in a spreadsheet", "hints"),
    pgettext_lazy("heading in a spreadsheet", "most_often_wrong"),
    pgettext_lazy("heading in a spreadsheet", "last_played"),
)
# A spreadsheet may run a cell that starts with one of these, or with its full-width form.
_FORMULA_STARTS = ("=", "+", "-", "@")


class Column(NamedTuple):
    key: str
    label: StrOrPromise
    value: Callable[[Progress], Any]
    """What it is sorted by. A row with None goes last in either direction."""

    meaning: StrOrPromise = ""
    starts_high: bool = False


COLUMNS = (
    Column("name", _("Name"), lambda one: alphabetical(one.member.name)),
    Column(
        "games",
        _("Games"),
        lambda one: one.games,
        _("Every game with a pick of cards or a hint in it, finished or not."),
        starts_high=True,
    ),
    Column(
        "time",
        _("Typical find"),
        lambda one: one.find_ms,
        format_lazy(
            _("The middle time (median) of the last {finds} sets, in the mode played most."),
            finds=LATEST_FINDS,
        ),
    ),
    Column(
        "trend",
        _("Trend"),
        lambda one: one.trend,
        format_lazy(
            _(
                "The later half of those sets against the earlier half. It takes {finds} sets "
                "outside drills, and a change too big to be luck."
            ),
            finds=FEWEST_FOR_A_TREND,
        ),
    ),
    Column(
        "accuracy",
        _("Accuracy"),
        lambda one: one.accuracy,
        _("How often the cards that they picked were right."),
    ),
    Column(
        "hints",
        _("Hints"),
        lambda one: one.hints,
        _("How many hints they took."),
        starts_high=True,
    ),
    Column(
        "feature",
        _("Often wrong"),
        lambda one: most_missed(one) or None,
        _("The feature that most often kept their three cards from being a set."),
    ),
    Column(
        "played",
        _("Last played"),
        lambda one: one.last_played,
        _("When their latest game began."),
        starts_high=True,
    ),
)
_BY_KEY = {column.key: column for column in COLUMNS}
SORTS = [sign + key for key in _BY_KEY for sign in ("", "-")]


class Heading(NamedTuple):
    column: Column
    sort: str
    """What pressing it asks for."""

    direction: str
    """Its `aria-sort`, if the table is sorted by it."""


class Row(NamedTuple):
    key: int
    name: str
    url: str
    games: str
    find_time: str
    mode: str
    trend: str
    is_quicker: bool
    accuracy: str
    hints: str
    most_missed: str
    last_played: str


class ProgressTable(NamedTuple):
    headings: list[Heading]
    rows: list[Row]
    template: str = "clubs/_progress_table.html"


class ProgressPage(NamedTuple):
    summary: str
    table: Live
    paging: Paging
    columns: tuple[Column, ...] = COLUMNS


def present_progress(club: Club, sort: str, number: int) -> ProgressPage:
    summary = gettext(
        "“Games” counts every game, practice included. "
        "The other figures come from each member's last %(games)s games. "
        "For a member who is not a pupil, only games since they joined count."
    )
    page = Paginator(club.memberships.active().order_by("pk"), PAGE_SIZE).get_page(number)
    return ProgressPage(
        summary=summary % {"games": LATEST_GAMES},
        table=present_table(club, sort, page.number),
        paging=present_paging(page, number),
    )


def present_table(club: Club, sort: str, number: int) -> Live:
    """It is drawn again with the panel of who is stuck, and for a game that came and went."""
    url = reverse("club_progress", args=[club.uuid], query={"sort": sort, "page": number})
    attempts = Attempt.objects.filter(challenge__round__in=open_rounds_of(club)).count()
    state = present_stuck(club).state, attempts, club.revision
    return Live(url, state, partial(_table, club, sort, number))


def _table(club: Club, sort: str, number: int) -> ProgressTable:
    headings = [_heading(column, sort) for column in COLUMNS]
    return ProgressTable(headings, [present_row(one) for one in _page(club, sort, number)])


def _page(club: Club, sort: str, number: int) -> list[Progress]:
    """To sort by a figure takes everyone's, so a large club keeps that order for a while."""
    members = club.memberships.active()

    def everyone() -> list[Progress]:
        return _sorted_progress(club, by_name(members), sort)

    if sort.removeprefix("-") == "name":
        order = by_name(members)[:: -1 if sort.startswith("-") else 1]
    elif members.count() <= LARGE_CLUB:
        return list(Paginator(everyone(), PAGE_SIZE).get_page(number))
    else:
        name = "order", sort, get_language()
        order = kept(club, name, lambda: [one.member.player_id for one in everyone()])
    return _sorted_progress(club, page_of(order, number), sort)


def _sorted_progress(club: Club, players: Iterable[int], sort: str) -> list[Progress]:
    """`sort` is one of `SORTS`. Ties stay in the order of `players`."""
    value, rows = (
        _BY_KEY[sort.removeprefix("-")].value,
        progress_of(list(members_among(club, players).values())),
    )
    known = [one for one in rows if value(one) is not None]
    known.sort(key=value, reverse=sort.startswith("-"))
    return known + [one for one in rows if value(one) is None]


def most_missed(one: Progress) -> str:
    return capfirst(", ".join(map(wording.feature_name, one.most_missed)))


def _heading(column: Column, sort: str) -> Heading:
    up, down = column.key, f"-{column.key}"
    if sort == up:
        return Heading(column, down, "ascending")
    if sort == down:
        return Heading(column, up, "descending")
    return Heading(column, down if column.starts_high else up, "")


def present_row(one: Progress) -> Row:
    return Row(
        key=one.member.pk,
        name=one.member.name,
        url=page_about(one.member),
        games=number_format(one.games),
        find_time=wording.seconds(one.find_ms),
        mode=wording.mode_name(one.mode) if one.mode else "",
        trend=_trend(one.trend) if one.games else wording.NOTHING,
        is_quicker=one.trend is not None and one.trend < 0,
        accuracy=wording.NOTHING
        if one.accuracy is None
        else gettext("%(percent)s%%") % {"percent": round(100 * one.accuracy)},
        hints=number_format(one.hints),
        most_missed=most_missed(one) or wording.NOTHING,
        last_played=dates.moment(one.last_played) if one.last_played else gettext("Not yet"),
    )


def _trend(percent: int | None) -> str:
    if percent is None:
        return gettext("Too early to say")
    if percent == 0:
        return gettext("No clear change")
    words = gettext("%(percent)s%% quicker") if percent < 0 else gettext("%(percent)s%% slower")
    return words % {"percent": abs(percent)}


def export_rows(club: Club, sort: str) -> Iterator[tuple[str | int | None, ...]]:
    """None is an empty cell. The numbers are whole, since countries differ on the decimal mark."""
    yield tuple(map(str, HEADER))
    for one in _sorted_progress(club, by_name(club.memberships.active()), sort):
        yield (
            as_text(one.member.name),
            one.games,
            None if one.find_ms is None else round(one.find_ms),
            wording.mode_name(one.mode) if one.mode else None,
            one.trend,
            None if one.accuracy is None else round(100 * one.accuracy),
            one.hints,
            most_missed(one),
            _moment(one.last_played) if one.last_played else None,
        )


def _moment(value: datetime) -> str:
    """In the site's zone, with its offset from UTC, since the reader may be in another."""
    return timezone.localtime(value).isoformat(" ", "minutes")


def as_text(name: str) -> str:
    """An apostrophe in front keeps a spreadsheet from reading the name as a formula."""
    first = normalize("NFKC", name[:1])
    return f"'{name}" if first.isspace() or first in _FORMULA_STARTS else name
