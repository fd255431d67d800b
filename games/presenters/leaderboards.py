"""A leaderboard's page, and a player's ranks on a result or a profile."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext

from accounts import signups
from accounts.models import User
from games.engine import Mode
from games.models import Best, Game, Period
from games.occasions import usual_occasion
from games.parts import Panel, play_button
from games.selectors.leaderboards import Leaderboard, Standing, has_held_game, profile_rows

from . import dates, wording
from .lists import Paging, present_paging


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


class ProfileBest(NamedTuple):
    game: Game
    rank: Rank | None
    not_ranked: str


def present_bests(player: User) -> list[ProfileBest]:
    return [
        ProfileBest(
            game=best,
            rank=present_rank(board, standing, best) if standing else None,
            not_ranked=str(usual_occasion(board.mode).not_ranked),
        )
        for board, best, standing in profile_rows(player)
    ]


class Entrant(NamedTuple):
    """How a board names a player. A link is empty if the viewer could not open it."""

    name: str
    profile_url: str
    review_url: str


class Row(NamedTuple):
    rank: int
    best: Best
    entrant: Entrant

    @property
    def anchor(self) -> str:
        return anchor_of(self.best)


class PeriodPicker(NamedTuple):
    periods: tuple[Period, ...]
    current: Period
    template: str = "leaderboards/_periods.html"


@dataclass(frozen=True)
class LeaderboardPage:
    mode: Mode
    name: str
    picker: Panel
    note: str
    rows: list[Row]
    own: Row | None
    own_rank: str
    own_page: int | None
    paging: Paging
    empty_note: str
    play: Panel

    @property
    def own_is_elsewhere(self) -> bool:
        return self.own is not None and self.own not in self.rows


def present_leaderboard(board: Leaderboard, page: int, viewer: User | None) -> LeaderboardPage:
    """The site's own board, on which everyone is public."""
    return present_board(board, page, viewer, public_entrant, why_left_out=_why_unlisted(viewer))


def public_entrant(best: Best) -> Entrant:
    review_url = reverse("review", args=[best.game.uuid])
    return Entrant(best.player.username, best.player.get_absolute_url(), review_url)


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
    return LeaderboardPage(
        mode=board.mode,
        name=board_name(board),
        picker=occasion.board_picker(board.mode, board.starts_on)
        or PeriodPicker(occasion.periods, board.period),
        note=why_left_out or (_note(board, viewer, own) if viewer else ""),
        rows=[Row(rank, best, entrant_of(best)) for rank, best, _ in standings],
        own=Row(own.rank, own.best, entrant_of(own.best)) if own else None,
        own_rank=own_rank(own.rank, shown.paginator.count) if own else "",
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
    note = gettext("You are not ranked here: you have no %(mode)s result for this board.")
    why = usual_occasion(board.mode).what_ranks
    return f"{note % {'mode': wording.mode_name(board.mode)}} {why}"
