"""The feature that a drill trains when its player names none."""

from typing import NamedTuple

from accounts.models import User
from games.engine import Feature
from games.training.coach.diagnosis import diagnose

from .evidence import coached_games, searches_in


class Weakness(NamedTuple):
    feature: Feature
    gap: float


def weakness_of(player: User) -> Weakness | None:
    diagnosis = diagnose(searches_in(coached_games(player)))
    if diagnosis is None or diagnosis.weakness is None:
        return None
    return Weakness(diagnosis.weakness, diagnosis.race.gap(diagnosis.weakness).value)
