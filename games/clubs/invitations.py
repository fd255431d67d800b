"""While sign-up is by invitation, a club's link lets the browser that opened it sign up."""

from django.http import HttpRequest

from accounts import signups

from .models import Club
from .selectors.clubs import club_with_code

_SESSION_KEY = "join_code"


def invite(request: HttpRequest, club: Club) -> None:
    if signups.are_by_invitation() and request.session.get(_SESSION_KEY) != club.join_code:
        request.session[_SESSION_KEY] = club.join_code


def is_invited(request: HttpRequest) -> bool:
    code = request.session.get(_SESSION_KEY)
    return code is not None and club_with_code(code) is not None
