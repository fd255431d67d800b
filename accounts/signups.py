"""Who may make an account, as `TERCET_SIGNUPS` says."""

from django.conf import settings
from django.http import HttpRequest

from accounts.signals import invitation_wanted


def are_open() -> bool:
    return settings.TERCET_SIGNUPS == "open"


def are_by_invitation() -> bool:
    return settings.TERCET_SIGNUPS == "invite"


def may_sign_up(request: HttpRequest) -> bool:
    if are_by_invitation():
        return any(is_invited for _, is_invited in invitation_wanted.send(None, request=request))
    return are_open()
