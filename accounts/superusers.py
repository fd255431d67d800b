"""A site always keeps one superuser who can open the admin."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.locks import locked
from accounts.models import User

LAST_SUPERUSER = _("This is the site's only superuser. Make another player a superuser first.")

_RUNS_THE_SITE = Q(is_superuser=True, is_staff=True, is_active=True) & ~Q(
    password__startswith=UNUSABLE_PASSWORD_PREFIX
)


@contextmanager
def locked_with_superusers(player_id: int | None) -> Iterator[User | None]:
    """A transaction, and the player as stored, unless deleted. No one else can change them in it.

    The superusers are locked too, or two of them could each remove the other at the same moment.
    """
    player = User.objects.filter(Q(pk=player_id))
    with locked(*(player | User.objects.filter(_RUNS_THE_SITE)).values_list("pk", flat=True)):
        yield player.first()


def is_last_superuser(player: User) -> bool:
    return list(User.objects.filter(_RUNS_THE_SITE).values_list("pk", flat=True)[:2]) == [player.pk]


def step_down(player: User) -> bool:
    """Call it before deleting a player. It is False, and does nothing, for the last superuser."""
    with locked_with_superusers(player.pk):
        if is_last_superuser(player):
            return False
        User.objects.filter(pk=player.pk, is_superuser=True).update(is_superuser=False)
        return True
