"""Keeps a request from writing over what happened to its account while it was on its way."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User


class AccountChanged(PermissionDenied):
    """The account was banned, deleted or given another password after it was read."""

    def __init__(self) -> None:
        super().__init__(_("Your account has just changed, so nothing was saved."))


@contextmanager
def unchanged(user: User) -> Iterator[User]:
    """A transaction that holds the user's row and gives it afresh, or `AccountChanged`."""
    with transaction.atomic():
        rows = User.objects.select_for_update(no_key=True)
        stored = rows.filter(pk=user.pk, password=user.password, is_active=True).first()
        if stored is None:
            raise AccountChanged
        yield stored
