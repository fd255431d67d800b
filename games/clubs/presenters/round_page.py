"""One round's page and its table. A relaxed round's table has no times and no order."""

from typing import NamedTuple

from django.utils.translation import gettext

from config.common.names import alphabetical
from games.challenges.selectors import Line, Tier
from games.clubs.models import Membership, Round
from games.clubs.selectors.clubs import members_of
from games.clubs.selectors.rounds import first_attempts, round_table
from games.presenters import dates, wording

from .rounds import Live, OpenRound, present_offer, round_url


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
    is_ranked: bool
    template: str = "clubs/_round_table.html"


class RoundPage(NamedTuple):
    title: str
    started: str
    is_open: bool
    table: Live
    projector_url: str
    close_url: str


def present_round(round_: Round, viewer: Membership) -> RoundPage:
    table = _table(round_, viewer)
    return RoundPage(
        title=table.offer.title,
        started=dates.moment(round_.challenge.created_at),
        is_open=round_.challenge.is_open,
        table=Live(round_.get_absolute_url(), table, seconds=5),
        projector_url=round_url("projector", round_),
        close_url=round_url("close_round", round_),
    )


def _table(round_: Round, viewer: Membership) -> RoundTable:
    rows = present_rows(round_, round_table(round_, members_of(round_.club)), viewer.player_id)
    own = first_attempts(viewer.player_id, [round_]).get(round_.challenge_id)
    if round_.challenge.is_open:
        state = gettext("Everyone gets the same cards. Your first game goes on the table.")
    else:
        state = gettext("This round is closed.")
    return RoundTable(present_offer(round_, own), state, rows, is_ranked=not round_.is_relaxed)


def present_rows(round_: Round, lines: list[Line], viewer_id: int) -> list[Row]:
    if round_.is_relaxed:
        by_name = sorted(lines, key=lambda line: (alphabetical(line.name), line.entry.player_id))
        return [_relaxed_row(line, viewer_id) for line in by_name]
    return [_ranked_row(place, line, viewer_id) for place, line in enumerate(lines, 1)]


def result_of(line: Line) -> str:
    return gettext("Held for review") if line.tier is Tier.HELD else wording.result(line.game)


def _ranked_row(place: int, line: Line, viewer_id: int) -> Row:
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
