"""What the core's pages say about a drill."""

from typing import NamedTuple
from uuid import UUID

from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine import Feature
from games.models import Game
from games.presenters import wording
from games.presenters.occasions import Link, OccasionPresenter, Panel
from games.training.kinds import FEATURE, RETRY
from games.training.models import Drill
from games.training.selectors.queue import can_be_retried

from .results import present_drill_result

# A game with no find has a board worth retrying only if its player looked for this long.
_LEAST_LOOK_MS = 10_000


class DrillButton(NamedTuple):
    drill: str
    label: str
    feature: str = ""
    source: UUID | None = None
    """The game whose boards it retries."""

    template: str = "training/_drill_button.html"


def feature_key(feature: int | None) -> str:
    """The feature as a form's field and a `data-` attribute name it, in every language."""
    return "" if feature is None else Feature(feature).name.lower()


def _drill_of(game: Game) -> Drill | None:
    """A game still opens if its row was lost."""
    return getattr(game, "drill", None)


def _feature_of(game: Game) -> Feature | None:
    drill = _drill_of(game)
    return None if drill is None or drill.feature is None else Feature(drill.feature)


class DrillPresenter(OccasionPresenter):
    occasion_name = _("Drill")
    practice_note = ""

    def name(self, game: Game) -> str:
        return " · ".join(filter(None, (wording.mode_name(game.rules), self.label(game))))

    def label(self, game: Game) -> str:
        feature = _feature_of(game)
        return "" if feature is None else wording.feature_name(feature)

    def giving_up_warning(self, game: Game) -> str:
        return gettext("The drill ends here. The boards that you solved still count as training.")

    def play_again(self, game: Game) -> Panel:
        # A workout picks its own feature each time.
        chosen = _feature_of(game) if game.mode == FEATURE.key else None
        return DrillButton(game.mode, gettext("Train again"), feature_key(chosen))

    def progress_link(self, game: Game) -> Link:
        return Link(gettext("Coach"), reverse("train"))

    def private_note(self, game: Game) -> str:
        return gettext("Only you can see the review of a drill.")

    def result_panel(self, game: Game, site_url: str) -> Panel | None:
        drill = _drill_of(game)
        return present_drill_result(drill) if drill and game.is_finished else None


class RetryOffer(NamedTuple):
    button: DrillButton
    template: str = "training/_retry_offer.html"


def present_retry_offer(game: Game) -> RetryOffer | None:
    was_played = game.turn > 0 or game.last_move_ms >= _LEAST_LOOK_MS
    if not was_played or not can_be_retried(game.rules) or game.void:
        return None
    return RetryOffer(DrillButton(RETRY.key, gettext("Retry these boards"), source=game.uuid))
