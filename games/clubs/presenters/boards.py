"""A club's boards: the site's leaderboard with the club's names, and the week's leaders."""

from collections.abc import Callable
from dataclasses import replace
from heapq import nlargest
from typing import NamedTuple

from django.utils.translation import gettext, ngettext

from config.common.names import alphabetical
from games.clubs.models import Membership
from games.clubs.selectors.clubs import PAGE_SIZE, members_among
from games.clubs.selectors.leaders import FEWEST_FINDS, Improvement, week_of
from games.engine import MODES
from games.presenters import wording
from games.presenters.leaderboards import (
    Entrant,
    LeaderboardPage,
    Row,
    present_board,
    public_entrant,
)
from games.selectors.leaderboards import Leaderboard

SHOWN = 5


def present_club_board(board: Leaderboard, page: int, viewer: Membership) -> LeaderboardPage:
    """Joining opens no private profile or review to the club."""
    shown = present_board(board, page, viewer.player, lambda best: Entrant(best.player.username))
    members = members_among(
        viewer.club, [row.best.player_id for row in shown.rows + shown.neighbours]
    )

    def named(row: Row) -> Row:
        # They may have left since the board was read.
        if (member := members.get(row.best.player_id)) is None:
            return row
        if member.player.is_listed:
            return row._replace(entrant=public_entrant(row.best))
        return row._replace(entrant=Entrant(member.name, shows_reviews=member == viewer))

    return replace(
        shown, rows=list(map(named, shown.rows)), neighbours=list(map(named, shown.neighbours))
    )


class Leader(NamedTuple):
    rank: int
    name: str
    figure: str
    is_own: bool


class Leaders(NamedTuple):
    key: str
    title: str
    meaning: str
    rows: list[Leader]
    empty_note: str


def present_leaders(viewer: Membership) -> list[Leaders]:
    gains, practice_ms = week_of(viewer.club)
    seconds = {player: ms // 1000 for player, ms in practice_ms.items()}
    percents = {player: gain.percent for player, gain in gains.items()}
    needed = 2 * FEWEST_FINDS
    improved = Leaders(
        key="most-improved",
        title=gettext("Most improved this week"),
        meaning=ngettext(
            "You against your earlier self, in the mode that you played most. "
            "It takes %(count)s set found without a hint.",
            "You against your earlier self, in the mode that you played most. "
            "It takes %(count)s sets found without a hint.",
            needed,
        )
        % {"count": needed},
        rows=_rows(percents, lambda player: _quicker(gains[player]), viewer),
        empty_note=gettext("No one is here yet. Keep playing!"),
    )
    practised = Leaders(
        key="most-practised",
        title=gettext("Most practised this week"),
        meaning=gettext(
            "Time spent finding sets, up to a minute for each. "
            "Games with hints, drills and rounds all count."
        ),
        rows=_rows(seconds, lambda player: _time_spent(seconds[player]), viewer),
        empty_note=gettext("No one has found a set this week yet."),
    )
    return [improved, practised]


def _rows(
    scores: dict[int, int], figure_of: Callable[[int], str], viewer: Membership
) -> list[Leader]:
    """The highest few, and the viewer wherever they stand. Equal scores share a rank."""
    in_order = sorted(scores.values(), reverse=True)
    near = [viewer.player_id] if viewer.player_id in scores else []
    # Names break a tie, but only a page of them is read.
    near += nlargest(PAGE_SIZE, scores, key=scores.__getitem__)
    members = members_among(viewer.club, near)
    players = sorted(members, key=lambda one: (-scores[one], alphabetical(members[one].name)))
    return [
        Leader(
            rank=in_order.index(scores[player]) + 1,
            name=members[player].name,
            figure=figure_of(player),
            is_own=player == viewer.player_id,
        )
        for place, player in enumerate(players)
        if place < SHOWN or player == viewer.player_id
    ]


def _quicker(gain: Improvement) -> str:
    words = gettext("%(percent)s%% quicker in %(mode)s")
    return words % {"percent": gain.percent, "mode": wording.mode_name(MODES[gain.mode])}


def _time_spent(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    return gettext("%(minutes)s min %(seconds)s s") % {"minutes": minutes, "seconds": seconds}
