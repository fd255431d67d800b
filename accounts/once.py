"""A form that a browser sends twice, as after a double click, is acted on once.

The browser drops the first reply with its cookies, so the second gets the first one's answer.
docs/developers/sign-in.md says when to use it.
"""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.messages.storage.base import Message
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.html import format_html

from accounts.locks import locked_keys
from accounts.players import active_user, current_player, play_as_guest
from config.common.errors import optional_write

View = Callable[..., HttpResponseBase]

_REMEMBERED_S = 120
# A first request that takes longer has probably died with its process.
_WAITED_FOR_S = 30


class _Identity(NamedTuple):
    player_id: int
    # It changes with a new password or a ban.
    session_hash: str


class _Answer(NamedTuple):
    url: str
    notes: list[Message]
    before: _Identity | None
    after: _Identity | None


class _LastForm(NamedTuple):
    digest: str
    account_id: int | None
    answer: _Answer | None = None


def drawn_at_field() -> str:
    """It tells a form that is sent again from the same form on a page loaded afresh."""
    return format_html(
        '<input type="hidden" name="drawn_at" value="{}">', timezone.now().isoformat()
    )


def once(view: View, *, for_scripts: bool = False) -> View:
    """For a view that redirects when it has acted, and whose form has `{{ drawn_at_field }}`.

    A script sends no such field, and may mean each request. `for_scripts` says that it cannot.
    """

    @wraps(view)
    def acting_once(request: HttpRequest, **route: Any) -> HttpResponseBase:
        # The CSRF cookie tells browsers apart, and outlives the session that a sign-in replaces.
        browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        if not (
            browser and request.method == "POST" and (for_scripts or "drawn_at" in request.POST)
        ):
            return view(request, **route)
        key, sent = f"last form:{browser}", repr((request.path, request.POST.urlencode()))
        form = _LastForm(
            salted_hmac(__name__, sent, algorithm="sha256").hexdigest(), request.user.pk
        )
        earlier = _earlier_answer(key, form)
        if earlier and _take_identity(request, earlier):
            return _repeat(request, earlier)
        before, answer = _identity(request), None
        try:
            response = view(request, **route)
            if isinstance(response, HttpResponseRedirect):
                answer = _Answer(response.url, _notes(request), before, _identity(request))
            return response
        finally:
            with optional_write("keep a form's answer"):
                if answer:
                    cache.set(key, form._replace(answer=answer), _REMEMBERED_S)
                else:
                    cache.delete(key)

    return acting_once


def _earlier_answer(key: str, form: _LastForm) -> _Answer | None:
    """Wait for it if it is on its way. With None, it is this request that others will wait for."""
    while True:
        with locked_keys(key):
            last: _LastForm | None = cache.get(key)
            # The first request may have ended the session that both were sent with.
            if not (
                last and last.digest == form.digest and form.account_id in {last.account_id, None}
            ):
                cache.set(key, form, _WAITED_FOR_S)
                return None
        if last.answer:
            return last.answer
        time.sleep(0.05)


def _identity(request: HttpRequest) -> _Identity | None:
    player = current_player(request)
    return _Identity(player.pk, player.get_session_auth_hash()) if player else None


def _take_identity(request: HttpRequest, answer: _Answer) -> bool:
    """Sign in or out as the first request did, unless a ban or a reset has come between."""
    if answer.after == answer.before:
        return True
    if answer.after is None:
        logout(request)
        return True
    player = active_user(answer.after.player_id)
    if player is None or player.get_session_auth_hash() != answer.after.session_hash:
        return False
    if player.is_guest:
        play_as_guest(request, player)
    elif _identity(request) != answer.after:
        get_adapter().login(request, player)
    return True


def _notes(request: HttpRequest) -> list[Message]:
    storage: Any = messages.get_messages(request)
    notes = [Message(note.level, str(note.message)) for note in storage]
    # Reading the messages would otherwise count as showing them.
    storage.used = False
    return notes


def _repeat(request: HttpRequest, answer: _Answer) -> HttpResponse:
    waiting = _notes(request)
    for note in answer.notes:
        if note not in waiting:
            messages.add_message(request, note.level, note.message)
    return HttpResponseRedirect(answer.url)
