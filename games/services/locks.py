"""The one lock: every write to a player's games or bests holds that player's row.

One lock cannot deadlock, and it covers the rules that span games, such as one running game a mode.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.models import BigIntegerField

from accounts.models import User
from config.common.claim_sql import Given, Prepared

_LOCK = Prepared(
    User.objects.select_for_update(no_key=True)
    .filter(pk=Given("pk", BigIntegerField()))
    .values_list("pk")
)


@contextmanager
def locked(*player_ids: int) -> Iterator[None]:
    """A transaction in which no one else writes for these players. Read their games inside it."""
    with transaction.atomic():
        # SQLite has no row locks, and needs none: its transactions begin by taking the write lock.
        if connection.features.has_select_for_update:
            for pk in sorted(player_ids):
                _LOCK.rows(pk=pk)
        yield
