"""While sign-up is by invitation, a link that staff made lets whoever opens it sign up."""

from django.http import HttpRequest

from accounts import signups

from .models import Club
from .selectors.clubs import club_with_code

_SESSION_KEY = "join_code"


def link_invites(club: Club) -> bool:
    """It stops once no active member of staff organises the club, and so watches over it."""
    staff = club.memberships.active().filter(is_organiser=True, player__is_staff=True)
    return signups.are_by_invitation() and club.is_link_from_staff and staff.exists()


def invite(request: HttpRequest, club: Club) -> None:
    if link_invites(club) and request.session.get(_SESSION_KEY) != club.join_code:
        request.session[_SESSION_KEY] = club.join_code


def is_invited(request: HttpRequest) -> bool:
    code = request.session.get(_SESSION_KEY)
    club = club_with_code(code) if code else None
    return club is not None and link_invites(club)
