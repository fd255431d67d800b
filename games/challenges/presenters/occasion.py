"""What the core's pages say about a challenge's games."""

from typing import NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.challenges.models import Challenge, Entry
from games.challenges.occasion import Challenging
from games.challenges.rivals import rival_of
from games.challenges.selectors import challenge_of
from games.models import Game
from games.presenters.occasions import Contest, HelpQuestion, Link, OccasionPresenter, Panel
from games.presenters.pace_chart import Pace

from .buttons import AttemptButton
from .comparison import pace_shown, present_contest
from .standing import present_standing


class RematchButton(NamedTuple):
    challenge: Challenge
    template: str = "challenges/_rematch_button.html"


def is_first_attempt(game: Game) -> bool:
    return Challenging().is_at_stake(game)


class ChallengePresenter(OccasionPresenter):
    occasion_name = _("Challenge")
    practice_note = _("Challenge games stay out of your bests and the leaderboards.")
    held_note = _(
        "This game is held for review: it averaged %(pace)s a find, and games under %(limit)s "
        "are checked. It gets its place on the table once an admin approves it."
    )

    def practice_tag(self, game: Game) -> str:
        return gettext("Challenge")

    def restart(self, game: Game) -> Panel | None:
        if is_first_attempt(game):
            return None
        return AttemptButton(challenge_of(game), gettext("Practise this deal"))

    def pace_to_beat(self, game: Game) -> list[int]:
        """The split races the ghost, or nobody."""
        return []

    def ghost(self, game: Game) -> Pace | None:
        rival = rival_of(challenge_of(game), game.player_id)
        return pace_shown(rival) if rival else None

    def help_question(self, game: Game) -> HelpQuestion | None:
        if not is_first_attempt(game) or Entry.objects.filter(game=game, had_help=True).exists():
            return None
        return HelpQuestion(
            gettext("Mark your entry?"),
            gettext("A hint or a pause is marked on the table, and puts you below those without."),
            gettext("Yes, mark it"),
        )

    def giving_up_warning(self, game: Game) -> str:
        if not is_first_attempt(game):
            return super().giving_up_warning(game)
        return gettext("Only your first attempt goes on the table. It will show as not finished.")

    def contest(self, game: Game) -> Contest | None:
        challenge = challenge_of(game)
        rival = rival_of(challenge, game.player_id)
        return present_contest(challenge, game, rival) if rival else None

    def play_again(self, game: Game) -> Panel:
        return RematchButton(challenge_of(game))

    def progress_link(self, game: Game) -> Link:
        return Link(gettext("Table"), challenge_of(game).get_absolute_url())

    def result_panel(self, game: Game, site_url: str) -> Panel | None:
        return present_standing(challenge_of(game), game, site_url)

    def secret_note(self, game: Game) -> str:
        return gettext("These cards are secret until you have played this challenge.")
