"""Which account an email address leads to.

An account's own address is `User.email`, confirmed or not. A new one that it has asked for is
waiting: an `EmailAddress` row that takes over when its link is followed.
"""

from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import QuerySet

from accounts.locks import unchanged
from accounts.models import User


def owner_of(email: str) -> User | None:
    """The one account that this address signs in to and resets."""
    if not (email := User.objects.normalize_email(email)):
        return None
    oldest_first = User.objects.order_by("pk")
    return (
        oldest_first.filter(emailaddress__email=email, emailaddress__verified=True).first()
        or oldest_first.filter(email=email).first()
        # A waiting address counts only for an account that has no other.
        or oldest_first.filter(email="", emailaddress__email=email).first()
    )


def login_in(credentials: dict[str, Any]) -> str:
    return credentials.get("username") or credentials.get("email") or ""


def account_for(login: str) -> User | None:
    """The account that a username or an address names."""
    try:
        return User.objects.get_by_natural_key(login)
    except User.DoesNotExist:
        return owner_of(login)


def waiting(user: User) -> QuerySet[Any]:
    rows: QuerySet[Any] = EmailAddress.objects.filter(user=user, verified=False)
    return rows.exclude(email=user.email.lower())


def ask_for(user: User, email: str) -> EmailAddress:
    """Make this the one waiting address. The link of any other stops working."""
    with unchanged(user) as stored:
        waiting(stored).exclude(email=email).delete()
        return EmailAddress.objects.get_or_create(user=stored, email=email)[0]


def remove_own(user: User) -> None:
    """Leave the account with no address, and none waiting."""
    with unchanged(user):
        EmailAddress.objects.filter(user=user).delete()
        User.objects.filter(pk=user.pk).update(email="")


def keep_only_address(user: User) -> None:
    """Where the account has only a waiting address, make that its own."""
    with unchanged(user) as stored:
        if not stored.email and (address := waiting(stored).first()):
            User.objects.filter(pk=user.pk).update(email=address.email)
