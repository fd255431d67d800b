"""Who is playing in a request: the signed-in user, or the session's guest."""

import secrets

from allauth.core import ratelimit
from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib.auth.hashers import make_password
from django.db.models import BigIntegerField
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from config.common.claim_sql import Given, Prepared, columns, instance

# Signing in changes a session's key but keeps its data, so the guest can be found afterwards.
GUEST_KEY = "guest_id"
_LAST_SEEN_KEY = "last_seen"

_ACTIVE_USER = Prepared(
    User.objects.filter(pk=Given("pk", BigIntegerField()), is_active=True).values_list(
        *columns(User)
    )
)


def active_user(pk: int) -> User | None:
    return next((instance(User, row) for row in _ACTIVE_USER.rows(pk=pk)), None)


def current_player(request: HttpRequest) -> User | None:
    if isinstance(request.user, User):
        return request.user
    if "tercet.guest" not in request.META:
        request.META["tercet.guest"] = session_guest(request)
    guest: User | None = request.META["tercet.guest"]
    return guest


def session_guest(request: HttpRequest) -> User | None:
    guest_id = request.session.get(GUEST_KEY)
    user = active_user(guest_id) if guest_id else None
    return user if user and user.is_guest else None


def ensure_player(request: HttpRequest) -> User:
    """The current player, who is a new guest if need be. Too many new guests get a 429."""
    # A session expires a fixed time after its last change, so change it once a day.
    today = timezone.localdate().isoformat()
    if player := current_player(request):
        if request.session.get(_LAST_SEEN_KEY) != today:
            request.session[_LAST_SEEN_KEY] = today
        return player

    if not ratelimit.consume(request, action="guest"):
        raise ImmediateHttpResponse(ratelimit.respond_429(request))
    guest = User.objects.create(
        # No one can sign up with a dot in their name.
        username=f"guest.{secrets.token_hex(8)}",
        password=make_password(None),
        kind=User.Kind.GUEST,
    )
    request.session.update({GUEST_KEY: guest.pk, _LAST_SEEN_KEY: today})
    request.META["tercet.guest"] = guest
    return guest
