"""Which account an email leads to.

An account's own email is `User.email`, confirmed or not. A new one that it has asked for is
waiting: an `EmailAddress` row that takes over when its link is followed.
"""

from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import Q, QuerySet

from accounts.locks import unchanged
from accounts.models import User


def confirmed_by(email: str) -> User | None:
    """The one account that has proved this email to be its own."""
    email = User.objects.normalize_email(email)
    proof = Q(emailaddress__email=email, emailaddress__verified=True)
    return User.objects.filter(proof, email__iexact=email).first()


def confirmed(user: User) -> str:
    """The account's email, if it is confirmed. Any other may be a stranger's."""
    return user.email if confirmed_by(user.email) == user else ""


def unconfirmed(user: User) -> str:
    """The email that an account with no confirmed one gave last."""
    if confirmed(user):
        return ""
    return waiting(user).values_list("email", flat=True).last() or user.email


def signs_in_with(email: str) -> User | None:
    """The one account whose password is tried. An email needs no proof to serve as a name."""
    if not (email := User.objects.normalize_email(email)):
        return None
    holders = User.objects.filter(Q(email=email) | Q(email="", emailaddress__email=email))
    # Descending order puts an account that is only waiting for the email last.
    return confirmed_by(email) or holders.order_by("-email", "pk").first()


def login_in(credentials: dict[str, Any]) -> str:
    return credentials.get("username") or credentials.get("email") or ""


def account_for(login: str) -> User | None:
    """The account that a username or an email names."""
    try:
        return User.objects.get_by_natural_key(login)
    except User.DoesNotExist:
        return signs_in_with(login)


def waiting(user: User) -> QuerySet[Any]:
    rows: QuerySet[Any] = EmailAddress.objects.filter(user=user, verified=False)
    return rows.exclude(email=user.email.lower())


def ask_for(user: User, email: str) -> EmailAddress:
    """Make this the one waiting email. The link of any other stops working."""
    with unchanged(user) as stored:
        waiting(stored).exclude(email=email).delete()
        return EmailAddress.objects.get_or_create(user=stored, email=email)[0]


def remove_own(user: User) -> None:
    """Leave the account with no email, and none waiting."""
    with unchanged(user):
        EmailAddress.objects.filter(user=user).delete()
        User.objects.filter(pk=user.pk).update(email="")
