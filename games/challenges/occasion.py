from typing import NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.challenges.presenters.table import attempt_button, present_standing
from games.models import Game
from games.occasions import Occasion
from games.parts import Ending, HelpQuestion, InPlay, Link, Pace, Rival, StartButton

from .models import BY_LINK, Challenge, Entry
from .presenters.comparison import pace_shown, present_contest
from .rivals import rival_of
from .selectors import can_still_play, challenge_of, is_first_attempt


class RematchButton(NamedTuple):
    challenge: Challenge
    template: str = "challenges/_rematch_button.html"


class Challenging(Occasion):
    """Its deal is always handed in. The deck may be known, so to the site each game is practice."""

    key = BY_LINK
    periods = ()
    head_template = "challenges/_game_head.html"

    name = practice_tag = _("Challenge")
    practice_note = _("Challenge games stay out of your bests and the leaderboards.")
    held_note = _(
        "This game is held for review: it averaged %(pace)s a find, and games under %(limit)s "
        "are checked. It gets its place on the table once an admin approves it."
    )
    replace_label = _("End it and start this challenge")
    irreplaceable_note = _(
        "It is your first attempt at another challenge. You cannot have it again."
    )
    secret_note = _("These cards are secret until you have played this challenge.")

    def is_compared(self, game: Game) -> bool:
        return is_first_attempt(game)

    def is_irreplaceable(self, game: Game) -> bool:
        return Entry.objects.filter(game=game).exists()

    def note_start(self, game: Game) -> None:
        unspent = Entry.objects.filter(player=game.player_id, started_at=None)
        unspent.filter(challenge__attempts=game.pk).update(game=game, started_at=game.started_at)

    def note_help(self, game: Game) -> None:
        Entry.objects.filter(game=game).update(had_help=True)

    def secret(self, game: Game, viewer: User | None) -> str:
        if viewer and viewer.entries.filter(challenge__attempts=game.pk).played().exists():
            return ""
        return str(self.secret_note) if can_still_play(challenge_of(game), viewer) else ""

    def in_play(self, game: Game) -> InPlay:
        pace = self.rival_pace(game)
        rival = Rival(pace, "challenges/_rival.html") if pace else None
        if not is_first_attempt(game):
            return InPlay(self.practice_button(game), rival=rival)
        question = HelpQuestion(
            gettext("Mark your entry?"),
            gettext("A hint or a pause is marked on the table, and puts you below those without."),
            gettext("Yes, mark it"),
        )
        is_marked = Entry.objects.filter(game=game, had_help=True).exists()
        warning = gettext(
            "Only your first attempt goes on the table. It will show as not finished."
        )
        return InPlay(None, None if is_marked else question, giving_up_warning=warning, rival=rival)

    def rival_pace(self, game: Game) -> Pace | None:
        rival = rival_of(challenge_of(game), game.player_id)
        return pace_shown(rival) if rival else None

    def practice_button(self, game: Game) -> StartButton:
        return attempt_button(challenge_of(game), gettext("Practise this deal"))

    def ending(self, game: Game, site_url: str) -> Ending:
        challenge = challenge_of(game)
        rival = rival_of(challenge, game.player_id)
        return Ending(
            play_again=RematchButton(challenge),
            progress=Link(gettext("Table"), challenge.get_absolute_url()),
            contest=present_contest(challenge, game, rival) if rival else None,
            panel=present_standing(challenge, game, site_url),
        )
