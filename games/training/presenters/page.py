"""The Train page. It reads a player's finds once, for all of its parts."""

from dataclasses import dataclass

from accounts.models import User
from games.engine import Feature
from games.training.coach.diagnosis import diagnose
from games.training.coach.progress import Progress
from games.training.selectors.evidence import coached_games, searches_among, searches_in, usual_game
from games.training.selectors.spells import games_around, spells_of

from .breakdown import Breakdown, present_breakdown
from .lead import Lead, diagnosed_lead, waiting_lead
from .progress import Outcome, present_outcome
from .tiles import Tiles, present_tiles

_MENDED = (Progress.EVEN, Progress.GONE)


@dataclass(frozen=True)
class TrainPage:
    tiles: Tiles
    lead: Lead
    breakdown: Breakdown | None = None
    outcome: Outcome | None = None


def present_train_page(player: User | None, trained: Feature | None) -> TrainPage:
    """`trained` is the feature whose progress to show, if not the one that was drilled last."""
    tiles = present_tiles(player)
    if player is None:
        return TrainPage(tiles, waiting_lead(0, usual_game([])))

    recent, spells = coached_games(player), spells_of(player)
    usual, outcome = usual_game(recent), None
    if spells:
        spell = next((one for one in spells if one.feature is trained), spells[0])
        games = games_around(player, spell, recent)
        searches = searches_in([*games.before, *games.first, *recent])
        outcome = present_outcome(spell, spells, games, searches, usual)
        searches = searches_among(searches, recent)
    else:
        searches = searches_in(recent)

    diagnosis = diagnose(searches)
    if diagnosis is None:
        return TrainPage(tiles, waiting_lead(len(searches), usual), outcome=outcome)
    mended = outcome.feature if outcome and outcome.progress in _MENDED else None
    lead = diagnosed_lead(diagnosis, usual, mended)
    return TrainPage(tiles, lead, present_breakdown(diagnosis, recent, usual), outcome)
