"""One player's stored bests."""

from datetime import date

from django.db.models import BigIntegerField, CharField, DateField

from accounts.models import User
from config.common.claim_sql import Given, Prepared, columns, with_parent
from games.models import Best, Game, Period

_ON_A_DAY = Prepared(
    Best.objects.filter(
        player=Given("player", BigIntegerField()),
        mode=Given("mode", CharField()),
        period__in=Period.values,
        starts_on__in=[Given(period, DateField()) for period in Period.values],
    ).values_list(*columns(Best), *columns(Game, through="game"))
)


def bests_on(day: date, player_id: int, mode: str) -> dict[str, Best]:
    """By period, for the periods that hold `day`. Each comes with its game."""
    starts = {period.value: period.start(day) for period in Period}
    rows = _ON_A_DAY.rows(player=player_id, mode=mode, **starts)
    bests = (with_parent(Best, "game", row) for row in rows)
    return {best.period: best for best in bests if best.starts_on == starts[best.period]}


def personal_bests(player: User) -> dict[str, Game]:
    """The player's best game in each mode."""
    bests = player.bests.filter(period=Period.ALL).select_related("game")
    return {best.mode: best.game for best in bests}
