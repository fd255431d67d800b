from django.utils.translation import gettext

from accounts.models import User
from games.models import Game
from games.occasions import Occasion

from .models import Challenge
from .selectors import can_still_play, has_played


class FreePlay(Occasion):
    """It takes the core's place, since a free game can become the source of a challenge."""

    def secret(self, game: Game, viewer: User | None) -> str:
        """The note has no link to the challenge: its maker chooses who gets that."""
        if viewer and viewer.pk == game.player_id:
            return ""
        challenge = Challenge.objects.select_related("maker").filter(source=game).first()
        if (
            challenge is None
            or has_played(challenge, viewer)
            or not can_still_play(challenge, viewer)
        ):
            return ""
        return gettext(
            "This game is now a challenge. Its cards are secret until you have played it, or it "
            "is closed."
        )
