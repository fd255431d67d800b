"""The admin's log outlives the players in it, and keeps none of their names."""

import re
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.admin.models import DELETION, LogEntry
from django.contrib.auth.hashers import make_password
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, Q, QuerySet
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import User

# Django's log needs an author for each entry, so one closed account stands in for all who are gone.
# No one can sign up with a space in their name.
DELETED_ADMIN = "a deleted admin"
DELETED_PLAYER = "a deleted player"
REMOVED = "[removed]"


def entries_about(subject: Model) -> QuerySet[LogEntry]:
    kind = ContentType.objects.get_for_model(subject)
    return LogEntry.objects.filter(content_type=kind, object_id=str(subject.pk))


def log_deleted_player(admin: User) -> None:
    LogEntry.objects.create(
        user=admin,
        content_type=ContentType.objects.get_for_model(User),
        object_repr=DELETED_PLAYER,
        action_flag=DELETION,
    )


@receiver(pre_delete, sender=User)
def forget_player(instance: User, origin: object, **kwargs: Any) -> None:
    """Whoever deletes many at once calls `forget_players`, which takes as few queries as one."""
    if origin is instance:
        forget_players([instance])


def forget_players(players: Sequence[User]) -> None:
    kind, keys = ContentType.objects.get_for_model(User), [str(one.pk) for one in players]
    about = LogEntry.objects.filter(content_type=kind, object_id__in=keys)
    names = {name for one in players for name in (one.username, one.email)}
    former_names = set(about.values_list("object_repr", flat=True)) - names
    _remove_from_reasons(about, former_names)
    # Elsewhere in the log, a name that another player has taken since may well mean that player.
    unused = [one for one in former_names if not User.objects.filter(username__iexact=one).exists()]
    addresses = EmailAddress.objects.filter(user__in=players).values_list("email", flat=True)
    _remove_from_reasons(LogEntry.objects.all(), [*names, *addresses, *unused])
    about.update(object_id=None, object_repr=DELETED_PLAYER)

    # The cascade deletes an author's entries by a query that runs after this, and so finds none.
    written = LogEntry.objects.filter(user__in=players)
    if written.exists():
        written.update(user=_stand_in())


def _stand_in() -> User:
    closed = {"password": make_password(None), "is_active": False, "is_private": True}
    return User.objects.get_or_create(username=DELETED_ADMIN, defaults=closed)[0]


def _remove_from_reasons(entries: QuerySet[LogEntry], names: Iterable[str]) -> None:
    # The longest goes first, since an address often starts with its owner's name.
    ordered = sorted(filter(None, names), key=len, reverse=True)
    if not ordered:
        return
    whole_name = re.compile(rf"(?<![\w-])({'|'.join(map(re.escape, ordered))})(?![\w-])", re.I)
    mentions = reduce(or_, (Q(change_message__icontains=name) for name in ordered))
    # Django's own messages are JSON lists, which name fields and never their values.
    rulings = entries.filter(mentions).exclude(change_message__startswith="[")
    for message in set(rulings.values_list("change_message", flat=True)):
        ruling, colon, reason = message.partition(": ")
        cleaned = ruling + colon + whole_name.sub(REMOVED, reason)
        if cleaned != message:
            entries.filter(change_message=message).update(change_message=cleaned)
