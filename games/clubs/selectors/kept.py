"""What takes a look at every member, which a large club keeps for a while.

It holds players' keys and never names, since the cache outlives a deletion.
"""

from collections.abc import Callable
from hashlib import sha256
from typing import TypeVar, cast

from django.core.cache import cache

from games.clubs.models import Club

LARGE_CLUB = 100
KEPT_FOR_S = 300
_Figures = TypeVar("_Figures")


def kept(club: Club, name: object, work_out: Callable[[], _Figures]) -> _Figures:
    """It is worked out anew as soon as the members change, or `name` does."""
    if club.memberships.count() <= LARGE_CLUB:
        return work_out()
    key = f"club:{club.uuid}:{club.revision}:{sha256(repr(name).encode()).hexdigest()}"
    return cast("_Figures", cache.get_or_set(key, work_out, KEPT_FOR_S))
