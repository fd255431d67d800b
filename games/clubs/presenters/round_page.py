"""One round's page and its table. A relaxed round's table has no times and no order."""

from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext

from games.challenges.selectors import Line, Tier
from games.clubs.models import Membership, Round
from games.clubs.selectors.clubs import by_name, page_of
from games.clubs.selectors.rounds import (
    absent_from,
    first_attempts,
    has_entry,
    member_lines,
    round_table,
    state_of,
)
from games.presenters import wording
from games.presenters.lists import Paging, present_paging

from .member_names import Names, present_names
from .rounds import Live, OpenRound, present_offer, round_facts, round_title, round_url


class Row(NamedTuple):
    rank: str
    name: str
    result: str
    tags: list[str]
    is_own: bool


class RoundTable(NamedTuple):
    offer: OpenRound
    state: str
    rows: list[Row]
    """The viewer's own comes first, if it belongs on another page."""

    paging: Paging
    is_ranked: bool
    absent: Names | None
    """Those who have not played, for an organiser."""

    template: str = "clubs/_round_table.html"


class RoundPage(NamedTuple):
    title: str
    facts: list[str]
    is_open: bool
    table: Live
    projector_url: str
    due_url: str
    close_url: str


def present_table(round_: Round, viewer: Membership, number: int) -> Live:
    url = f"{round_.get_absolute_url()}?page={number}"
    return Live(url, state_of(round_), partial(_table, round_, viewer, number), seconds=5)


def present_round(round_: Round, table: Live) -> RoundPage:
    return RoundPage(
        title=round_title(round_),
        facts=round_facts(round_),
        is_open=round_.challenge.is_open,
        table=table,
        projector_url=round_url("projector", round_),
        due_url=round_url("round_due", round_),
        close_url=round_url("close_round", round_),
    )


def _table(round_: Round, viewer: Membership, number: int) -> RoundTable:
    players = _players(round_)
    rows, paging = _page(round_, players, number, viewer.player_id)
    own = first_attempts(viewer.player_id, [round_]).get(round_.challenge_id)
    if round_.challenge.is_open:
        state = gettext("Everyone gets the same cards. Your first game goes on the table.")
    else:
        state = gettext("This round is closed.")
    absent = None
    if viewer.is_organiser:
        absent = present_names(round_.club, by_name(absent_from(round_, players)))
    return RoundTable(
        present_offer(round_, own),
        state,
        rows,
        paging,
        is_ranked=not round_.is_relaxed,
        absent=absent,
    )


def _players(round_: Round) -> list[int]:
    """One pass over their keys gives the order, the count and the viewer's place."""
    if round_.is_relaxed:
        return by_name(round_.club.memberships.filter(has_entry(round_)))
    return list(round_table(round_).values_list("player", flat=True))


def _page(
    round_: Round, players: list[int], number: int, viewer_id: int
) -> tuple[list[Row], Paging]:
    table = round_table(round_)
    page = page_of(players, number)
    shown = [*page] if viewer_id in page or viewer_id not in players else [viewer_id, *page]
    lines = {line.entry.player_id: line for line in member_lines(table.filter(player__in=shown))}
    rows = [
        _relaxed_row(lines[player], viewer_id)
        if round_.is_relaxed
        else ranked_row(players.index(player) + 1, lines[player], viewer_id)
        for player in shown
        if player in lines
    ]
    return rows, present_paging(page, number)


def result_of(line: Line) -> str:
    return gettext("Held for review") if line.tier is Tier.HELD else wording.result(line.game)


def ranked_row(place: int, line: Line, viewer_id: int) -> Row:
    row = _relaxed_row(line, viewer_id)
    return row._replace(
        rank=str(place) if line.has_result else wording.NOTHING,
        result=result_of(line),
        tags=row.tags + ([gettext("Hint or pause")] if line.entry.had_help else []),
    )


def _relaxed_row(line: Line, viewer_id: int) -> Row:
    is_own = line.entry.player_id == viewer_id
    result = gettext("Playing") if line.game.is_running else gettext("Played")
    return Row("", line.name, result, [gettext("You")] if is_own else [], is_own)
