"""What helps an admin to judge a game."""

from dataclasses import dataclass
from statistics import fmean, median, pstdev

from games.models import Game

USUAL_GAMES = 50


@dataclass(frozen=True)
class Pace:
    fastest: int
    median: float
    mean: float
    slowest: int
    deviation: float
    usual: float | None
    """The median of the mean find times of the player's other recent ranked games in the mode."""

    usual_games: int


def pace_of(game: Game, find_times: list[int]) -> Pace | None:
    if not find_times:
        return None
    others = Game.objects.filter(player=game.player_id, mode=game.mode, turn__gt=0).ranked()
    recent = others.exclude(pk=game.pk).order_by("-ended_at")[:USUAL_GAMES]
    usual = [total / finds for total, finds in recent.values_list("last_find_ms", "turn")]
    return Pace(
        fastest=min(find_times),
        median=median(find_times),
        mean=fmean(find_times),
        slowest=max(find_times),
        deviation=pstdev(find_times),
        usual=median(usual) if usual else None,
        usual_games=len(usual),
    )


def next_held(game: Game) -> Game | None:
    """For a game that awaits review, the next that does: in the list's order, and round again."""
    if not game.held or game.void:
        return None
    others = Game.objects.awaiting_review().exclude(pk=game.pk).order_by("-pk")
    return others.filter(pk__lt=game.pk).first() or others.first()
