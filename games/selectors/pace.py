"""How a game went against the clock, find by find."""

from bisect import bisect_right

from games.models import Best, Game, Period
from games.occasions import penalty_ms


def pace_of(game: Game) -> list[int]:
    """The clock in milliseconds at each find, with the penalties that had been paid by then."""
    missed_on = sorted(game.misses.values_list("turn", flat=True)) if game.miss_count else []
    finds = game.finds.order_by("turn").values_list("turn", "at_ms")
    return [at_ms + penalty_ms(game, bisect_right(missed_on, turn)) for turn, at_ms in finds]


def best_pace(player_id: int, mode: str) -> list[int]:
    """The pace of the player's best game in the mode. It is empty until there is one."""
    bests = Best.objects.filter(player=player_id, mode=mode, period=Period.ALL)
    best = bests.select_related("game").first()
    return pace_of(best.game) if best else []
