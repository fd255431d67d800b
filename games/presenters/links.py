"""Where a figure leads: to its game, to its board in a review, or to its games in History."""

from datetime import date
from uuid import UUID

from django.urls import reverse

from games.engine import Mode
from games.selectors.set_kinds import Choice
from games.selectors.stats import FastestFind


def to_game(game: UUID) -> str:
    return reverse("game", args=[game])


def to_find(find: Choice | FastestFind) -> str:
    return reverse("review", args=[find.game], query={"turn": find.turn})


def to_run(mode: Mode, first: UUID, last: UUID) -> str:
    """The games that count, from one to another. A run of one game leads straight to it."""
    if first == last:
        return to_game(first)
    return reverse("history", query={"mode": mode.key, "first": str(first), "last": str(last)})


def to_days(mode: Mode, first: date, last: date) -> str:
    query = {"mode": mode.key, "from": first.isoformat(), "to": last.isoformat()}
    return reverse("history", query=query)
