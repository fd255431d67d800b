from django.db.models import Q
from django.utils.translation import gettext

from accounts.models import User
from games.engine import MODES, Mode
from games.errors import Refused
from games.models import Game
from games.occasions import Occasion

from .models import Entry

CHALLENGE_MODES = {key: mode for key, mode in MODES.items() if not mode.is_daily}


class Challenging(Occasion):
    """Its deal is always handed in. The deck may be known, so to the site each game is practice."""

    key = "challenge"

    def admit(self, player: User | None, mode: Mode) -> None:
        if mode.key not in CHALLENGE_MODES:
            message = gettext("%(mode)s cannot be a challenge. Choose another mode.")
            raise Refused(message % {"mode": gettext(mode.name)})

    def must_resume(self, running: Game) -> bool:
        """A first attempt cannot be had again."""
        return Entry.objects.filter(game=running).exists()

    def counts_from_start(self, game: Game) -> bool:
        return False

    def note_start(self, game: Game) -> None:
        unspent = Entry.objects.filter(player=game.player_id, started_at=None)
        unspent.filter(challenge__attempts=game.pk).update(game=game, started_at=game.started_at)

    def note_help(self, game: Game) -> None:
        Entry.objects.filter(game=game).update(had_help=True)

    def is_at_stake(self, game: Game) -> bool:
        """Whether it is its player's first attempt, or will be once its cards are turned up."""
        fills = Q(game=game) if game.started_at else Q(started_at=None, challenge__attempts=game.pk)
        return Entry.objects.filter(fills, player=game.player_id).exists()

    def hides_cards(self, game: Game, viewer: User | None) -> bool:
        if viewer is None:
            return True
        return not viewer.entries.filter(challenge__attempts=game.pk).played().exists()
