"""One player's stored bests."""

from datetime import date

from accounts.models import User
from games.models import Best, Game, Period

_READ_OF_A_BEST = (
    *("period", "starts_on", "score", "ended_at", "listed"),
    *("game__mode", "game__turn", "game__time_ms"),
)


def bests_on(day: date, player_id: int, mode: str) -> dict[str, Best]:
    """By period, for the periods that hold `day`. Each comes with its game's result."""
    starts = {period.value: period.start(day) for period in Period}
    bests = Best.objects.filter(
        player=player_id, mode=mode, period__in=starts, starts_on__in=starts.values()
    )
    rows = bests.select_related("game").only(*_READ_OF_A_BEST)
    return {best.period: best for best in rows if best.starts_on == starts[best.period]}


def personal_bests(player: User) -> dict[str, Game]:
    """The player's best game in each mode."""
    bests = player.bests.filter(period=Period.ALL).select_related("game")
    return {best.mode: best.game for best in bests}
