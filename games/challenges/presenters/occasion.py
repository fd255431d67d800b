"""What the core's pages say about a challenge's games."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.challenges.selectors import challenge_of
from games.models import Game
from games.occasions import occasion_of
from games.presenters.occasions import Link, OccasionPresenter, Panel

from .buttons import AttemptButton


def _is_first(game: Game) -> bool:
    return occasion_of(game).is_at_stake(game)


class ChallengePresenter(OccasionPresenter):
    practice_note = _("Challenge games stay out of your bests and the leaderboards.")

    def label(self, game: Game) -> str:
        return gettext("Challenge")

    def restart(self, game: Game) -> Panel | None:
        return None if _is_first(game) else self.play_again(game)

    def giving_up_warning(self, game: Game) -> str:
        if not _is_first(game):
            return super().giving_up_warning(game)
        return gettext("Only your first attempt goes on the table. It will show as not finished.")

    def play_again(self, game: Game) -> Panel:
        return AttemptButton(challenge_of(game), gettext("Practise this deal"))

    def progress_link(self, game: Game) -> Link:
        return Link(gettext("Table"), challenge_of(game).get_absolute_url())

    def secret_note(self, game: Game) -> str:
        return gettext("These cards are secret until you have played this challenge.")
