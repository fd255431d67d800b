"""The Train page."""

from dataclasses import dataclass

from accounts.models import User
from games.training.coach.topics import Topic
from games.training.selectors.evidence import usual_game
from games.training.selectors.focuses import findings_of, trial_of

from .breakdown import Breakdown, present_breakdown
from .lead import Lead, diagnosed_lead, waiting_lead
from .long_view import LongView, present_long_view
from .progress import Outcome, present_outcome
from .tiles import Tile, present_tiles


@dataclass(frozen=True)
class TrainPage:
    tiles: list[Tile]
    lead: Lead
    breakdown: Breakdown | None = None
    outcome: Outcome | None = None
    long_view: LongView | None = None


def present_train_page(player: User | None, trained: Topic | None) -> TrainPage:
    """`trained` is the topic whose progress to show, if not the advised one or the last drilled."""
    tiles = present_tiles(player)
    if player is None:
        return TrainPage(tiles, waiting_lead(0, usual_game([])))

    findings = findings_of(player)
    games, focuses, diagnosis = findings.games, findings.focuses, findings.diagnosis
    usual, outcome = usual_game(games), None
    if focuses:
        shown = diagnosis.advice if diagnosis and trained is None else trained
        focus = next((one for one in focuses if one.topic is shown), focuses[0])
        outcome = present_outcome(trial_of(player, focus, findings), findings, usual)

    if diagnosis is None:
        return TrainPage(tiles, waiting_lead(len(findings.searches), usual), outcome=outcome)
    lead = diagnosed_lead(diagnosis, games, usual)
    breakdown = present_breakdown(diagnosis, games, usual)
    return TrainPage(tiles, lead, breakdown, outcome, present_long_view(player))
