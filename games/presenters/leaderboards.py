"""A leaderboard's page, and a player's ranks on a result or a profile."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext

from accounts import signups
from accounts.models import User
from games.engine import Mode
from games.models import Best, Game, Period, RankedBy
from games.occasions import usual_occasion
from games.parts import Panel, play_button
from games.selectors.leaderboards import (
    GameOfRun,
    Leaderboard,
    Standing,
    games_of_runs,
    has_held_game,
    rankings_of,
)

from . import dates, wording
from .lists import Paging, present_paging

MEDALS = 3


class Rank(NamedTuple):
    number: int
    players: int
    board_name: str
    url: str
    earned_by: Game | None
    """The game that holds the rank, if it is not the one beside which the rank is shown."""


def board_name(board: Leaderboard) -> str:
    if board.is_current:
        return str(board.period.label)
    day = dates.day(board.starts_on)
    return gettext("Week of %(day)s") % {"day": day} if board.period == Period.WEEK else day


def anchor_of(best: Best) -> str:
    """The id of its row on a board."""
    return f"best-{best.pk}"


def present_rank(board: Leaderboard, standing: Standing, beside: Game) -> Rank:
    occasion = usual_occasion(board.mode)
    query = {"mode": board.mode.key} | occasion.board_query(board.period, board.starts_on)
    if board.ranked_by != RankedBy.SINGLE:
        query["by"] = board.ranked_by
    if standing.page > 1:
        query["page"] = str(standing.page)
    best = standing.best
    return Rank(
        number=standing.rank,
        players=standing.players,
        board_name=board_name(board),
        url=reverse("leaderboards", query=query, fragment=anchor_of(best)),
        earned_by=None if best.game_id == beside.pk else best.game,
    )


class Entrant(NamedTuple):
    """How a board names a player."""

    name: str
    profile_url: str = ""
    """It is empty if the viewer could not open it."""

    shows_reviews: bool = False


class RunResult(NamedTuple):
    figure: str
    game: UUID | None
    """Only a game that counts is named, since no other is on show."""

    is_dropped: bool


class Row(NamedTuple):
    rank: int
    best: Best
    entrant: Entrant
    figure: str
    run: list[RunResult]
    """An average's games, oldest first."""

    @property
    def anchor(self) -> str:
        return anchor_of(self.best)

    @property
    def has_medal(self) -> bool:
        return self.rank <= MEDALS


def _present_run(games: list[GameOfRun], mode: Mode) -> list[RunResult]:
    results = [game.attempt.result(mode) for game in games]
    sign = -1 if mode.ranks_by_finds else 1
    in_order = sorted(
        (inf if result is None else sign * result, place) for place, result in enumerate(results)
    )
    dropped = {place for _, place in in_order[:1] + in_order[-1:]}
    return [
        RunResult(gettext("Did not finish"), None, place in dropped)
        if result is None
        else RunResult(wording.figure(result, mode), game.uuid, place in dropped)
        for place, (game, result) in enumerate(zip(games, results, strict=True))
    ]


class PeriodPicker(NamedTuple):
    periods: tuple[Period, ...]
    current: Period
    template: str = "leaderboards/_periods.html"


@dataclass(frozen=True)
class LeaderboardPage:
    mode: Mode
    name: str
    ranked_by: RankedBy
    rankings: tuple[RankedBy, ...]
    picker: Panel
    note: str
    rows: list[Row]
    own: Row | None
    own_rank: str
    own_gap: str
    neighbours: list[Row]
    """The viewer and those next to them, if the viewer is on another page."""

    own_page: int | None
    paging: Paging
    empty_note: str
    play: Panel

    @property
    def is_of_averages(self) -> bool:
        return self.ranked_by == RankedBy.AVERAGE


def present_leaderboard(board: Leaderboard, page: int, viewer: User | None) -> LeaderboardPage:
    """The site's own board, on which everyone is public."""
    return present_board(board, page, viewer, public_entrant, why_left_out=_why_unlisted(viewer))


def public_entrant(best: Best) -> Entrant:
    return Entrant(best.player.username, best.player.get_absolute_url(), shows_reviews=True)


def present_board(
    board: Leaderboard,
    page: int,
    viewer: User | None,
    entrant_of: Callable[[Best], Entrant],
    why_left_out: str = "",
) -> LeaderboardPage:
    """A board of any audience. `why_left_out` is for a viewer who is no part of that audience."""
    occasion = usual_occasion(board.mode)
    standings, shown = board.page(page)
    own = board.standing_of(viewer.pk) if viewer else None
    # Whoever heads a later page has their next place on the page before.
    has_rival_here = own in (standings if shown.number == 1 else standings[1:])
    near = board.around(own) if own and not has_rival_here else standings
    games = games_of_runs(one.best for one in standings + near)

    def row(standing: Standing) -> Row:
        best = standing.best
        # A game may have been deleted since the board was read.
        run = _present_run([games[key] for key in best.run or () if key in games], board.mode)
        figure = wording.figure(best.result, board.mode)
        return Row(standing.rank, best, entrant_of(best), figure, run)

    return LeaderboardPage(
        mode=board.mode,
        name=board_name(board),
        ranked_by=board.ranked_by,
        rankings=rankings_of(board.mode),
        picker=occasion.board_picker(board.mode, board.starts_on)
        or PeriodPicker(occasion.periods, board.period),
        note=why_left_out or (_note(board, viewer, own) if viewer else ""),
        rows=list(map(row, standings)),
        own=row(own) if own else None,
        own_rank=own_rank(own.rank, shown.paginator.count) if own else "",
        own_gap=_gap(own, near, board.mode) if own else "",
        neighbours=list(map(row, near)) if own and own not in standings else [],
        own_page=own.page if own else None,
        paging=present_paging(shown, page),
        empty_note=gettext("No one is on this board yet.")
        if board.is_current
        else gettext("No one is on this board."),
        play=play_button(board.mode)
        if board.is_current
        else play_button(board.mode, gettext("Play it as practice"), board.starts_on),
    )


def own_rank(rank: int, players: int) -> str:
    sentence = ngettext(
        "You are #%(rank)s of %(count)s player.", "You are #%(rank)s of %(count)s players.", players
    )
    return sentence % {"rank": rank, "count": players}


def _gap(own: Standing, near: list[Standing], mode: Mode) -> str:
    """To the next place up, or for the leader to the second."""
    rank = own.rank - 1 or 2
    rival = next((one.best for one in near if one.rank == rank), None)
    if rival is None:
        return ""
    if mode.ranks_by_finds:
        gap = round(abs(own.best.result - rival.result), 1)
        words = wording.figure(gap, mode)
    else:
        # Between the times as they are shown, in hundredths.
        gap = 10 * abs(own.best.result // 10 - rival.result // 10)
        words = wording.seconds(gap)
    if not gap:
        sentence = gettext("You are level with #%(rank)s. A tie goes to whoever was first.")
    elif own.rank == 1:
        sentence = gettext("You lead by %(gap)s.")
    else:
        sentence = gettext("You are %(gap)s behind #%(rank)s.")
    return sentence % {"gap": words, "rank": rank}


def _why_unlisted(viewer: User | None) -> str:
    if viewer is None or viewer.is_guest:
        if not signups.are_open():
            return gettext("Guests are not ranked.")
        note = gettext(
            'Guests are not ranked. <a href="{url}">Sign up</a> to join. Your games come with you.'
        )
        return format_html(note, url=reverse("account_signup"))
    if viewer.is_pupil:
        return gettext("You are ranked only on your club's boards.")
    if viewer.is_private:
        note = gettext(
            "You are not ranked because you are private. You can change that in "
            '<a href="{url}">Settings</a>.'
        )
        return format_html(note, url=reverse("settings"))
    return ""


def _note(board: Leaderboard, viewer: User, own: Standing | None) -> str:
    if has_held_game(viewer, board):
        return gettext(
            "A game of yours is held for review. It counts here once an admin approves it."
        )
    if own:
        return ""
    if board.ranked_by == RankedBy.AVERAGE:
        return gettext(
            "To be ranked here, play five games in a row and finish at least four of them."
        )
    note = gettext("You are not ranked here: you have no %(mode)s result for this board.")
    why = usual_occasion(board.mode).what_ranks
    return f"{note % {'mode': wording.mode_name(board.mode)}} {why}"
