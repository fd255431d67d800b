"""Which language a player reads: their own setting, else their club's, else their browser's."""

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation

from accounts.models import User


def _is_admin(request: HttpRequest) -> bool:
    return request.path_info.startswith("/admin/")


def language_for(request: HttpRequest, player: User | None) -> str:
    if _is_admin(request):
        return settings.LANGUAGE_CODE
    of_browser: str = getattr(request, "LANGUAGE_CODE", settings.LANGUAGE_CODE)
    return (player and player.chosen_language) or of_browser


def language_of_mail(request: HttpRequest, recipient: User) -> str:
    """The browser that causes a mail says nothing of its reader, unless they are signed in."""
    if request.user == recipient and not _is_admin(request):
        return language_for(request, recipient)
    return recipient.chosen_language or recipient.browser_language or language_for(request, None)


def switch_to(request: HttpRequest, language: str) -> None:
    """For the rest of this request, if it is one of the site's languages."""
    # A request that `LocaleMiddleware` has not seen is not being served, and would not switch back.
    if hasattr(request, "LANGUAGE_CODE") and language in dict(settings.LANGUAGES):
        translation.activate(language)


def switch_to_language_of(request: HttpRequest, player: User | None) -> None:
    switch_to(request, language_for(request, player))
