"""A club's members by its rounds: on their page, in short, and for a spreadsheet."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext, pgettext

from games import days
from games.clubs.models import Membership, Round
from games.clubs.selectors.clubs import members_among, page_of
from games.clubs.selectors.standings import (
    FOR_FINISHING,
    FOR_FIRST_PLACE,
    Standings,
    rounds_within,
    standings_of,
)
from games.parts import Link
from games.presenters import dates
from games.presenters.lists import Paging, present_paging

from .member_names import Names, present_names
from .progress import as_text
from .rounds import round_title

MOST_COLUMNS = 20
TOP = 5


class Cell(NamedTuple):
    points: int | None
    could_play: bool
    """Whether they were in the club before the round closed."""


class Row(NamedTuple):
    rank: int | None
    member: Membership
    is_own: bool
    total: int
    played: int
    out_of: int
    cells: list[Cell]


class Column(NamedTuple):
    link: Link
    day: str


class Grid(NamedTuple):
    rule: str
    columns: list[Column]
    rows: list[Row]
    """The viewer's own comes first, if it belongs on another page."""

    paging: Paging
    is_cut_short: bool


class Summary(NamedTuple):
    rows: list[Row]
    behind: Names | None


def present_grid(viewer: Membership, span: tuple[date, date] | None, number: int) -> Grid:
    rounds = rounds_within(viewer.club, span)
    standings = standings_of(viewer.club, rounds)
    listed = _listed(standings, viewer)
    page = page_of(listed, number)
    is_elsewhere = viewer.player_id in listed and viewer.player_id not in page
    shown = [viewer.player_id, *page] if is_elsewhere else [*page]
    rule = gettext(
        "Finishing a round earns %(points)s points and a good place up to %(bonus)s more, "
        "while a relaxed round gives everyone who plays %(points)s."
    )
    return Grid(
        rule=rule % {"points": FOR_FINISHING, "bonus": FOR_FIRST_PLACE},
        columns=[
            Column(
                Link(round_title(one), one.get_absolute_url()), dates.day(one.challenge.created_at)
            )
            for one in rounds[-MOST_COLUMNS:]
        ],
        rows=[
            row._replace(cells=row.cells[-MOST_COLUMNS:])
            for row in _rows(standings, rounds, shown, viewer)
        ],
        paging=present_paging(page, number),
        is_cut_short=len(rounds) > MOST_COLUMNS,
    )


def present_summary(viewer: Membership) -> Summary:
    """The top of the standings and the viewer's own row, with who is behind for an organiser."""
    rounds = rounds_within(viewer.club)
    standings = standings_of(viewer.club, rounds)
    entrants = standings.players[: standings.entrants]
    shown = entrants[:TOP] + [viewer.player_id] * (viewer.player_id in entrants[TOP:])
    behind = present_names(viewer.club, standings.behind) if viewer.is_organiser else None
    return Summary(_rows(standings, rounds, shown, viewer), behind)


def export_rows(
    viewer: Membership, span: tuple[date, date] | None
) -> Iterator[list[str | int | None]]:
    """None is an empty cell."""
    rounds = rounds_within(viewer.club, span)
    standings = standings_of(viewer.club, rounds)
    yield [
        pgettext("heading in a spreadsheet", "name"),
        pgettext("heading in a spreadsheet", "rank"),
        pgettext("heading in a spreadsheet", "points"),
        pgettext("heading in a spreadsheet", "played"),
        pgettext("heading in a spreadsheet", "out_of"),
        *(
            as_text(f"{round_title(one)} ({days.day_of(one.challenge.created_at)})")
            for one in rounds
        ),
    ]
    for row in _rows(standings, rounds, _listed(standings, viewer), viewer):
        figures = row.rank, row.total, row.played, row.out_of
        yield [as_text(row.member.name), *figures, *(cell.points for cell in row.cells)]


def _listed(standings: Standings, viewer: Membership) -> list[int]:
    """As on a round's page, only an organiser sees those who have not played."""
    return standings.players if viewer.is_organiser else standings.players[: standings.entrants]


def _rows(
    standings: Standings, rounds: list[Round], players: list[int], viewer: Membership
) -> list[Row]:
    rows = []
    for player, member in members_among(viewer.club, players).items():
        index = standings.players.index(player)
        cells = [
            Cell(points[index], not one.challenge.is_over_by(member.joined_at))
            for one, points in zip(rounds, standings.points, strict=True)
        ]
        total = standings.totals[index]
        rows.append(
            Row(
                # Equal points share a rank.
                rank=standings.totals.index(total) + 1 if total else None,
                member=member,
                is_own=member == viewer,
                total=total,
                played=sum(cell.points is not None for cell in cells),
                out_of=sum(cell.could_play or cell.points is not None for cell in cells),
                cells=cells,
            )
        )
    return rows
