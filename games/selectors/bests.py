"""One player's stored bests."""

from datetime import date

from accounts.models import User
from games.models import Best, Game, Period


def bests_on(day: date, player_id: int, mode: str) -> dict[str, Best]:
    """By period, for the periods that hold `day`. Each comes with its game."""
    starts = {period.value: period.start(day) for period in Period}
    bests = Best.objects.filter(
        player=player_id, mode=mode, period__in=starts, starts_on__in=starts.values()
    )
    return {b.period: b for b in bests.select_related("game") if b.starts_on == starts[b.period]}


def personal_bests(player: User) -> dict[str, Game]:
    """The player's best game in each mode."""
    bests = player.bests.filter(period=Period.ALL).select_related("game")
    return {best.mode: best.game for best in bests}
