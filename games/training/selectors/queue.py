"""The boards that wait to be retried."""

from datetime import date
from typing import NamedTuple

from django.db.models import Count, F, Min, Q, QuerySet

from accounts.models import User
from games import days
from games.engine import DRILLS, MODES, FoundCards, Mode
from games.engine.patterns import Pattern
from games.training.models import SlowBoard


def can_be_retried(mode: Mode) -> bool:
    """Whether a board of this mode stands alone, with plain sets and no earlier find to mind."""
    return mode.key in DRILLS or (
        type(mode.pattern) is Pattern and mode.found_cards is FoundCards.LEAVE
    )


RETRIED_MODES = [key for key, mode in MODES.items() if can_be_retried(mode)]


def queued(player: User) -> QuerySet[SlowBoard]:
    """In the order in which they are offered: those already begun, then the slowest."""
    boards = player.slow_boards.filter(due_on__isnull=False)
    return boards.order_by("-solves", (F("took_ms") * 100 / F("usual_ms")).desc(), "pk")


def due_boards(player: User) -> QuerySet[SlowBoard]:
    return queued(player).filter(due_on__lte=days.today())


class Queue(NamedTuple):
    due: int
    waiting: int
    next_due_on: date | None


def queue_of(player: User) -> Queue:
    later = Q(due_on__gt=days.today())
    return Queue(
        **player.slow_boards.aggregate(
            due=Count("pk", filter=Q(due_on__lte=days.today())),
            waiting=Count("pk", filter=later),
            next_due_on=Min("due_on", filter=later),
        )
    )
