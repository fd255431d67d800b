"""The buttons that start a drill, and what is said when the retry queue is empty."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext, ngettext

from accounts.models import User
from games import days
from games.engine import MODES, Feature, Mode
from games.models import Game
from games.parts import StartButton, play_button
from games.training.models import RETRY, WORKOUT
from games.training.selectors.queue import Queue, can_be_retried, queue_of

# A game with no find has a board worth retrying only if its player looked for this long.
_LEAST_LOOK_MS = 10_000


def feature_key(feature: int | None) -> str:
    """The feature as a form's field and a `data-` attribute name it, in every language."""
    return "" if feature is None else Feature(feature).name.lower()


def drill_button(drill: Mode, label: str, feature: Feature | None = None) -> StartButton:
    fields = {"drill": drill.key, "feature": feature_key(feature)}
    return StartButton(label, reverse("new_drill"), fields)


def present_retry_button(game: Game) -> StartButton | None:
    was_played = game.turn > 0 or game.last_move_ms >= _LEAST_LOOK_MS
    if not was_played or not can_be_retried(game.rules) or game.void:
        return None
    fields = {"drill": RETRY.key, "game": game.uuid}
    return StartButton(gettext("Retry the slowest boards"), reverse("new_drill"), fields)


def queue_note(queue: Queue) -> str:
    if queue.due:
        note = ngettext("%(count)s board is due.", "%(count)s boards are due.", queue.due)
        return note % {"count": queue.due}
    if queue.next_due_on is None:
        return gettext("No board is waiting. When one slows you down in a game, it comes here.")
    wait = (queue.next_due_on - days.today()).days
    return ngettext(
        "You are done for today. The next board is due in %(count)s day.",
        "You are done for today. The next board is due in %(count)s days.",
        wait,
    ) % {"count": wait}


class EmptyQueue(NamedTuple):
    note: str
    drill: StartButton
    game: StartButton


def present_empty_queue(player: User) -> EmptyQueue:
    mode = next(iter(MODES.values()))
    return EmptyQueue(
        queue_note(queue_of(player)),
        drill_button(WORKOUT, gettext("Do a workout")),
        play_button(mode),
    )
