"""A club's leaderboard: the site's own, with the club's names and fewer links."""

from django.urls import reverse

from games.clubs.models import Membership
from games.models import Best
from games.presenters.leaderboards import Entrant, LeaderboardPage, present_board, public_entrant
from games.selectors.leaderboards import Leaderboard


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
