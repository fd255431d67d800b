"""Which language a player reads: their own setting, else their club's, else their browser's."""

from collections.abc import Callable
from typing import TypeAlias

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.utils.cache import patch_vary_headers

from accounts.models import User
from accounts.players import current_player

Handler: TypeAlias = Callable[[HttpRequest], HttpResponse]

_IN_MIDDLEWARE = "tercet.language"


def _is_admin(request: HttpRequest) -> bool:
    return request.path.startswith(reverse("admin:index"))


def language_for(request: HttpRequest, player: User | None) -> str:
    if _is_admin(request):
        return settings.LANGUAGE_CODE
    return (player and player.chosen_language) or translation.get_language_from_request(request)


def language_of_mail(request: HttpRequest, recipient: User) -> str:
    """The browser that causes a mail says nothing of its reader, unless they are signed in."""
    if request.user == recipient and not _is_admin(request):
        return language_for(request, recipient)
    return recipient.chosen_language or recipient.browser_language or language_for(request, None)


def switch_to(request: HttpRequest, language: str) -> None:
    """For the rest of this request, if it is one of the site's languages."""
    # Outside the middleware, nothing would switch back.
    if _IN_MIDDLEWARE in request.META and language in dict(settings.LANGUAGES):
        translation.activate(language)


def switch_to_language_of(request: HttpRequest, player: User | None) -> None:
    switch_to(request, language_for(request, player))


def follow_browser(get_response: Handler) -> Handler:
    """This needs no database, so it comes early enough for every error page.

    Unlike Django's `LocaleMiddleware`, it leaves no language behind on the thread.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        request.META[_IN_MIDDLEWARE] = True
        with translation.override(language_for(request, None)):
            response = get_response(request)
            response.headers["Content-Language"] = (
                translation.get_language() or settings.LANGUAGE_CODE
            )
        patch_vary_headers(response, ["Accept-Language"])
        return response

    return middleware


def follow_player(get_response: Handler) -> Handler:
    """Every page and move needs the player anyway, so this costs them no query."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if (player := current_player(request)) and player.chosen_language:
            switch_to_language_of(request, player)
        return get_response(request)

    return middleware
