"""Whom a player races, and the rematch, on a fresh deal, in which a table's players meet again.

It reads only what the challenge's table shows.
"""

from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User

from .models import Challenge, Entry
from .selectors import Line, Tier, lines, table_of

NEWS_FOR = timedelta(days=7)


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


def rematches_for(player_id: int) -> QuerySet[Challenge]:
    """The open rematches of the challenges that the player joined, oldest first.

    A player who was taken off a table shares no rematch with those who are still on it.
    """
    joined = Entry.objects.filter(player=player_id).values("challenge")
    stays = Entry.objects.filter(challenge=OuterRef("rematch_of"), is_removed=False)
    both_stay = Exists(stays.filter(player=player_id)) & Exists(
        stays.filter(player=OuterRef("maker"))
    )
    still_open = Challenge.objects.filter(closed_at=None, maker__is_active=True)
    shared = still_open.filter(Q(maker=player_id) | both_stay, rematch_of__in=joined)
    return shared.select_related("maker").order_by("pk")


def unplayed_rematches(player_id: int) -> QuerySet[Challenge]:
    spent = Entry.objects.filter(player=player_id, started_at__isnull=False)
    return rematches_for(player_id).exclude(Exists(spent.filter(challenge=OuterRef("pk"))))


def new_rematches(player: User) -> QuerySet[Challenge]:
    """Those that Home tells of, newest first."""
    return unplayed_rematches(player.pk).filter(created_at__gt=timezone.now() - NEWS_FOR).reverse()
