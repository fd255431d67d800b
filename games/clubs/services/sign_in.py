"""Signing in with a card, and the locks that wrong words bring.

Only real words in the right number count as a try, so a slip in spelling locks nobody. A locked
browser adds no more to its network's count, so one child cannot lock out the class.
"""

from collections.abc import Sequence
from datetime import datetime

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib.auth import logout
from django.core.cache import cache
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext

from accounts import handover, limits
from games.clubs.models import SignInCard
from games.errors import Refused

from .cards import card_with_words


class Locked(Refused):
    def __init__(self) -> None:
        super().__init__(
            gettext(
                "There were too many wrong tries here, so typing is locked for five minutes. "
                "You can scan your card's QR code, or ask your teacher for a new card."
            )
        )


def try_words(request: HttpRequest, words: Sequence[str]) -> SignInCard:
    """The card that has these words, or else `Refused`."""
    if since := _locked_since(request):
        return _card_newer_than_lock(words, since)
    if card := card_with_words(words):
        return card
    limits.take(**_guesser(request))
    if _locked_since(request):
        raise Locked
    raise Refused(
        gettext(
            "No card has those words. Check each word, and their order. "
            "If your card is an old one, ask your teacher for a new card."
        )
    )


def sign_in(request: HttpRequest, card: SignInCard) -> None:
    pupil = card.membership.player
    if not pupil.is_active:
        raise Refused(gettext("This card has been stopped. Please tell your teacher."))
    if request.user != pupil:
        # This also forgets the browser's guest, whose games a sign-in would hand to the pupil.
        logout(request)
        get_adapter().login(request, pupil)
        handover.note(request, card.pk)


def why_signed_out(request: HttpRequest) -> str:
    """What to tell a child who was signed out because their card ended. Empty for anyone else."""
    number = handover.card_in_use(request)
    if number is None or request.user.is_authenticated:
        return ""
    if SignInCard.objects.filter(pk=number, membership__player__is_active=True).exists():
        return ""
    return gettext(
        "You were signed out because your card has stopped working. Ask your teacher for a new one."
    )


def _guesser(request: HttpRequest) -> dict[str, str]:
    """Each limit, and who this request is to it. The CSRF cookie tells browsers apart."""
    return {
        "wrong_card_in_browser": request.COOKIES.get(settings.CSRF_COOKIE_NAME, "none"),
        "wrong_card_from_network": limits.network_of(request),
    }


def _locked_since(request: HttpRequest) -> datetime | None:
    starts = [
        cache.get_or_set(f"{name} since:{who}", timezone.now, limits.LIMITS[name].minutes * 60)
        for name, who in _guesser(request).items()
        if limits.is_reached(**{name: who})
    ]
    return max(filter(None, starts), default=None)


def _card_newer_than_lock(words: Sequence[str], since: datetime) -> SignInCard:
    """Nothing is hashed unless there is such a card, so a locked guesser costs little."""
    if SignInCard.objects.filter(issued_at__gt=since).exists():
        card = card_with_words(words)
        if card and card.issued_at > since:
            return card
    raise Locked
