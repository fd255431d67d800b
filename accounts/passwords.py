"""Every new password for an existing account is stored from here."""

from django.contrib.auth.hashers import make_password
from django.db import transaction

from accounts import emails
from accounts.locks import unchanged
from accounts.models import User


def reset_password(user: User, password: str | None) -> None:
    """Set a password as an admin does, whatever became of the account. `None` disables it."""
    _store(user, make_password(password))


def change_password(user: User, password: str) -> None:
    """Set a password for its owner, unless the account has changed since `user` was read."""
    # Hashing is slow, so it comes before the lock.
    hashed = make_password(password)
    with unchanged(user):
        _store(user, hashed)


def _store(user: User, hashed: str) -> None:
    with transaction.atomic():
        # Saving `user` would write back the whole row as it was read, and so undo a ban.
        row = User.objects.filter(pk=user.pk)
        row.update(password=hashed)
        # Whoever knew the old password may have asked for the waiting email.
        for stored in row:
            emails.waiting(stored).delete()
    user.password = hashed
