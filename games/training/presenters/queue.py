"""The retry queue in words."""

from typing import NamedTuple

from django.utils.translation import gettext, ngettext

from accounts.models import User
from games import days
from games.engine import MODES
from games.parts import StartButton, play_button
from games.training.models import WORKOUT
from games.training.selectors.queue import Queue, queue_of

from .drills import drill_button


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
