"""What the coach tells a player, for someone who looks after them."""

from typing import NamedTuple

from accounts.models import User
from games.training.selectors.evidence import usual_game
from games.training.selectors.focuses import findings_of

from .lead import Lead, diagnosed_lead


class Advice(NamedTuple):
    lead: Lead | None
    """There is none if they have too few games."""

    template: str = "training/_advice.html"


def present_advice(player: User) -> Advice:
    found = findings_of(player)
    if found.diagnosis is None:
        return Advice(None)
    return Advice(diagnosed_lead(found.diagnosis, found.games, usual_game(found.games)))
