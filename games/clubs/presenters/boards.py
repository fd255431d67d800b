"""A club's boards: the site's leaderboard with the club's names, and the week's leaders."""

from collections.abc import Callable
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext, ngettext

from games.clubs.models import Membership
from games.clubs.selectors.leaders import FEWEST_FINDS, Improvement, improvements, practice_ms
from games.models import Best
from games.presenters import wording
from games.presenters.leaderboards import Entrant, LeaderboardPage, present_board, public_entrant
from games.selectors.leaderboards import Leaderboard

SHOWN = 5


def present_club_board(
    board: Leaderboard, page: int, viewer: Membership, members: dict[int, Membership]
) -> LeaderboardPage:
    """`members` are by the player's key. Joining opens no private profile or review to the club."""

    def entrant_of(best: Best) -> Entrant:
        # Someone may have joined since `members` were read.
        member = members.get(best.player_id)
        if member is None:
            return Entrant(best.player.username, profile_url="", review_url="")
        if member.player.is_listed:
            return public_entrant(best)
        own_review = reverse("review", args=[best.game.uuid]) if member == viewer else ""
        return Entrant(member.name, profile_url="", review_url=own_review)

    return present_board(board, page, viewer.player, entrant_of)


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


def present_leaders(viewer: Membership, members: dict[int, Membership]) -> list[Leaders]:
    """`members` are by the player's key."""
    gains = improvements(viewer.club)
    seconds = {player: ms // 1000 for player, ms in practice_ms(viewer.club).items()}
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
        rows=_rows(percents, lambda player: _quicker(gains[player]), viewer, members),
        empty_note=gettext("No one is here yet. Keep playing!"),
    )
    practised = Leaders(
        key="most-practised",
        title=gettext("Most practised this week"),
        meaning=gettext(
            "Time spent finding sets, up to a minute for each. "
            "Games with hints, drills and rounds all count."
        ),
        rows=_rows(seconds, lambda player: _time_spent(seconds[player]), viewer, members),
        empty_note=gettext("No one has found a set this week yet."),
    )
    return [improved, practised]


def _rows(
    scores: dict[int, int],
    figure_of: Callable[[int], str],
    viewer: Membership,
    members: dict[int, Membership],
) -> list[Leader]:
    """The highest few, and the viewer wherever they stand. Equal scores share a rank."""
    players = sorted((one for one in members if one in scores), key=lambda one: -scores[one])
    in_order = [scores[player] for player in players]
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
    return words % {"percent": gain.percent, "mode": wording.mode_name(gain.mode)}


def _time_spent(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    return gettext("%(minutes)s min %(seconds)s s") % {"minutes": minutes, "seconds": seconds}
