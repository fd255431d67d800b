"""The most improved and the most practised of the week."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext, ngettext

from games.clubs.models import Membership
from games.clubs.selectors.leaders import FEWEST_FINDS, Improvement, improvements, practice_ms
from games.presenters import wording

SHOWN = 5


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
