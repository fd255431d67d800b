"""Every write to a player's account, games or bests holds that player's row.

One lock cannot deadlock, and it covers the rules that span games, such as one running game a mode.
SQLite has no smaller locks, and needs none: its transactions begin by taking the write lock.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.db import connection, transaction
from django.db.models import BigIntegerField
from django.utils.translation import gettext as _

from accounts.models import User
from config.common.claim_sql import Given, Prepared

# Always in this order, so that two who lock the same players cannot each wait for the other.
_ROWS = User.objects.select_for_update(no_key=True).order_by("pk").values_list("pk")
_LOCK = Prepared(_ROWS.filter(pk=Given("pk", BigIntegerField())))


class AccountChanged(PermissionDenied):
    """The account was banned, deleted or given another password after it was read."""

    def __init__(self) -> None:
        super().__init__(_("Your account has just changed, so nothing was saved."))


@contextmanager
def locked(*player_ids: int) -> Iterator[None]:
    """A transaction in which no one else writes for these players. Read their games inside it."""
    with transaction.atomic():
        if connection.features.has_select_for_update:
            if len(player_ids) == 1:
                _LOCK.rows(pk=player_ids[0])
            else:
                list(_ROWS.filter(pk__in=player_ids))
        yield


@contextmanager
def locked_player(player_id: int) -> Iterator[User | None]:
    """As `locked`, and gives the player as stored now, or None if they have gone."""
    with locked(player_id):
        yield User.objects.filter(pk=player_id).first()


@contextmanager
def unchanged(user: User) -> Iterator[User]:
    """As `locked_player`, for a request that must not write over a ban or a new password."""
    with locked_player(user.pk) as stored:
        if stored is None or not stored.is_active or stored.password != user.password:
            raise AccountChanged
        yield stored


@contextmanager
def locked_keys(*keys: str) -> Iterator[None]:
    """A transaction in which no one else takes these keys of the cache, which has no locks."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                for key in sorted(map(cache.make_key, keys)):
                    cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [key])
        yield
