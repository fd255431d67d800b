"""Whom a player races. It reads only what the challenge's table shows."""

from django.db.models import F, Q, QuerySet

from .models import Challenge, Entry
from .selectors import Line, Tier, lines, table_of


def results_of(challenge: Challenge) -> QuerySet[Entry]:
    """The top of the table, which has places."""
    return table_of(challenge).filter(Q(tier__lte=Tier.HELPED.value))


def rival_of(challenge: Challenge, player_id: int | None) -> Line | None:
    """The maker, if they have a result and are someone else. Failing that, the best of the rest."""
    others = results_of(challenge)
    if player_id is not None:
        others = others.exclude(player=player_id)
    return _first(others.filter(player=F("challenge__maker"))) or _first(others)


def line_with(challenge: Challenge, **values: object) -> Line | None:
    return _first(table_of(challenge).filter(**values))


def _first(entries: QuerySet[Entry]) -> Line | None:
    return next(iter(lines(entries[:1])), None)
