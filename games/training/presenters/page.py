"""The Train page. It reads a player's finds once, for all of its parts."""

from dataclasses import dataclass

from accounts.models import User
from games.engine import Feature
from games.training.selectors.evidence import coached_games, usual_game
from games.training.selectors.focuses import findings_of, focuses_of, trial_of

from .breakdown import Breakdown, present_breakdown
from .lead import Lead, diagnosed_lead, waiting_lead
from .long_view import LongView, present_long_view
from .progress import Outcome, present_outcome
from .tiles import Tiles, present_tiles


@dataclass(frozen=True)
class TrainPage:
    tiles: Tiles
    lead: Lead
    breakdown: Breakdown | None = None
    outcome: Outcome | None = None
    long_view: LongView | None = None


def present_train_page(player: User | None, trained: Feature | None) -> TrainPage:
    """`trained` is the feature whose progress to show, if not the one that was drilled last."""
    tiles = present_tiles(player)
    if player is None:
        return TrainPage(tiles, waiting_lead(0, usual_game([])))

    recent, focuses = coached_games(player), focuses_of(player)
    usual, trial = usual_game(recent), None
    if focuses:
        focus = next((one for one in focuses if one.feature is trained), focuses[0])
        trial = trial_of(player, focus, recent)
    outcome = present_outcome(trial, focuses, usual) if trial else None

    diagnosis, games, mended = findings_of(player, recent, focuses, trial)
    if diagnosis is None:
        finds = sum(game.turn for game in games)
        return TrainPage(tiles, waiting_lead(finds, usual), outcome=outcome)
    lead = diagnosed_lead(diagnosis, usual, mended)
    breakdown = present_breakdown(diagnosis, games, usual)
    return TrainPage(tiles, lead, breakdown, outcome, present_long_view(player))
