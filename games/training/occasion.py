from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.engine import DRILLS, Feature
from games.models import Game
from games.occasions import Occasion
from games.parts import Ending, InPlay, Link, Names, StartButton
from games.presenters import wording

from .models import FEATURE, Drill
from .presenters.drills import drill_button
from .presenters.results import present_drill_result


class Drilling(Occasion):
    """Its deal is always handed in, since it is built for the player."""

    key = "drill"
    modes = tuple(DRILLS)
    periods = ()
    head_template = "training/_game_head.html"

    name = practice_tag = _("Drill")
    practice_note = ""
    private_note = _("Only you can see the review of a drill.")

    def secret(self, game: Game, viewer: User | None) -> str:
        """A retried board may be from a game whose cards the viewer must not see yet."""
        drill = _drill_of(game)
        if viewer == game.player or (drill and not any(drill.retried)):
            return ""
        return gettext("This drill repeats boards of other games, so only its player sees them.")

    def names(self, game: Game) -> Names:
        feature = _feature_of(game)
        label = "" if feature is None else wording.feature_name(feature)
        heading = " · ".join(filter(None, (wording.mode_name(game.rules), label)))
        return Names(heading, heading, label)

    def in_play(self, game: Game) -> InPlay:
        warning = gettext(
            "The drill ends here. The boards that you solved still count as training."
        )
        return InPlay(_train_again(game), giving_up_warning=warning)

    def ending(self, game: Game, site_url: str) -> Ending:
        drill = _drill_of(game)
        return Ending(
            play_again=_train_again(game),
            progress=Link(gettext("Coach"), reverse("train")),
            panel=present_drill_result(drill) if drill and game.is_finished else None,
        )


def _drill_of(game: Game) -> Drill | None:
    """A game still opens if its row was lost."""
    return getattr(game, "drill", None)


def _feature_of(game: Game) -> Feature | None:
    drill = _drill_of(game)
    return None if drill is None or drill.feature is None else Feature(drill.feature)


def _train_again(game: Game) -> StartButton:
    # A workout picks its own feature each time.
    chosen = _feature_of(game) if game.rules is FEATURE else None
    return drill_button(game.rules, gettext("Train again"), chosen)
