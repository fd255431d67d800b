"""What slows a player now. The Train page and the drills both go by it."""

from typing import NamedTuple

from accounts.models import User
from games.engine import Feature
from games.models import Game
from games.training.coach.diagnosis import Diagnosis, diagnose
from games.training.coach.progress import NO_LONGER_WEAK, latest_of

from .evidence import coached_games, searches_among, searches_in
from .focuses import Focus, Trial, focuses_of, trial_of


class Findings(NamedTuple):
    diagnosis: Diagnosis | None
    games: list[Game]
    """Those that the diagnosis rests on."""

    mended: Feature | None = None
    """A trained feature that no longer slows the player."""


def findings_of(
    player: User, recent: list[Game], focuses: list[Focus], trial: Trial | None = None
) -> Findings:
    """A `trial` that has been read already saves reading the same finds again."""
    searches = searches_among(trial.searches, recent) if trial else searches_in(recent)
    diagnosis = diagnose(searches)
    if diagnosis is None:
        return Findings(None, recent)
    weakness = diagnosis.weakness
    focus = next((one for one in focuses if weakness in (None, one.feature)), None)
    if focus is None:
        return Findings(diagnosis, recent)
    if trial is None or trial.focus != focus:
        trial = trial_of(player, focus, recent)
    if trial.progress not in NO_LONGER_WEAK:
        return Findings(diagnosis, recent)
    if weakness is None:
        return Findings(diagnosis, recent, focus.feature)
    # The older games still show a weakness that has gone, so only those that cleared it count.
    latest = latest_of(trial.since)
    keys = set(latest.game.tolist())
    games = [game for game in trial.games.since if game.pk in keys]
    return Findings(diagnose(searches_among(trial.searches, games)), games, focus.feature)


class Weakness(NamedTuple):
    feature: Feature
    gap: float


def weakness_of(player: User) -> Weakness | None:
    diagnosis = findings_of(player, coached_games(player), focuses_of(player)).diagnosis
    if diagnosis is None or diagnosis.weakness is None:
        return None
    return Weakness(diagnosis.weakness, diagnosis.race.gap(diagnosis.weakness).value)
