"""The buttons that start a drill."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext

from games.engine import Feature, Mode
from games.models import Game
from games.parts import StartButton
from games.training.models import RETRY
from games.training.selectors.queue import can_be_retried

# A game with no find has a board worth retrying only if its player looked for this long.
_LEAST_LOOK_MS = 10_000


def feature_key(feature: int | None) -> str:
    """The feature as a form's field and a `data-` attribute name it, in every language."""
    return "" if feature is None else Feature(feature).name.lower()


def drill_button(drill: Mode, label: str, feature: Feature | None = None) -> StartButton:
    fields = {"drill": drill.key, "feature": feature_key(feature)}
    return StartButton(label, reverse("new_drill"), fields)


class RetryOffer(NamedTuple):
    button: StartButton
    template: str = "training/_retry_offer.html"


def present_retry_offer(game: Game) -> RetryOffer | None:
    was_played = game.turn > 0 or game.last_move_ms >= _LEAST_LOOK_MS
    if not was_played or not can_be_retried(game.rules) or game.void:
        return None
    fields = {"drill": RETRY.key, "game": game.uuid}
    return RetryOffer(StartButton(gettext("Retry these boards"), reverse("new_drill"), fields))
