"""Who is playing in a request: the signed-in user, or the browser's guest."""

import secrets

from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.db.models import BigIntegerField, CharField
from django.http import HttpRequest
from django.utils import timezone

from accounts import guest_cookie, limits
from accounts.models import User
from accounts.sessions import GUEST_KEY
from config.common.claim_sql import Given, Prepared, columns, instance

_LAST_SEEN_KEY = "last_seen"
# Where a request keeps its guest once it has looked for one.
_GUEST = "tercet.guest"

_ACTIVE = User.objects.filter(is_active=True).values_list(*columns(User))
_ACTIVE_BY_PK = Prepared(_ACTIVE.filter(pk=Given("pk", BigIntegerField())))
_ACTIVE_BY_NAME = Prepared(_ACTIVE.filter(username=Given("username", CharField())))


def _one(query: Prepared, **values: object) -> User | None:
    return next((instance(User, row) for row in query.rows(**values)), None)


def active_user(pk: int) -> User | None:
    return _one(_ACTIVE_BY_PK, pk=pk)


def current_player(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else browser_guest(request)


def browser_guest(request: HttpRequest) -> User | None:
    """The guest whom the session names, or else the guest cookie."""
    if _GUEST not in request.META:
        request.META[_GUEST] = _find_guest(request)
    guest: User | None = request.META[_GUEST]
    return guest


def _find_guest(request: HttpRequest) -> User | None:
    pk, username = request.session.get(GUEST_KEY), guest_cookie.read(request)
    user = active_user(pk) if pk else None
    if user is None and username:
        user = _one(_ACTIVE_BY_NAME, username=username)
    if user is None or not user.is_guest:
        return None
    if user.username != username:
        guest_cookie.give(request, user)
    return user


def was_banned_in_browser(request: HttpRequest, player: User) -> bool:
    """Whether the player is banned, and is the one whom this browser's session or cookie names."""
    if player.is_active:
        return False
    in_session = {str(request.session.get(key)) for key in (SESSION_KEY, GUEST_KEY)}
    return str(player.pk) in in_session or guest_cookie.read(request) == player.username


def forget_guest(request: HttpRequest) -> None:
    request.META[_GUEST] = None
    request.session.pop(GUEST_KEY, None)
    guest_cookie.remove(request)


def ensure_player(request: HttpRequest) -> User:
    """The current player, who is a new guest if need be. Too many new guests get a 429."""
    player = current_player(request) or _new_guest(request)
    # A session expires a fixed time after its last change, so change it once a day.
    entries: dict[str, object] = {_LAST_SEEN_KEY: timezone.localdate().isoformat()}
    if player.is_guest:
        guest_cookie.give(request, player)
        # The browser's session is gone, perhaps to a sign-in in another tab, whose cookie a new
        # session's would replace. A browser that keeps the guest cookie can do without one.
        if request.session.is_empty() and guest_cookie.read(request):
            return player
        entries[GUEST_KEY] = player.pk
    if any(request.session.get(key) != value for key, value in entries.items()):
        request.session.update(entries)
    return player


def play_as_guest(request: HttpRequest, guest: User) -> None:
    request.META[_GUEST] = guest
    ensure_player(request)


def _new_guest(request: HttpRequest) -> User:
    if not limits.take(guest=limits.network_of(request)):
        raise ImmediateHttpResponse(limits.too_many(request))
    guest = request.META[_GUEST] = User.objects.create(
        # No one can sign up with a dot in their name.
        username=f"guest.{secrets.token_hex(8)}",
        password=make_password(None),
        kind=User.Kind.GUEST,
    )
    return guest
