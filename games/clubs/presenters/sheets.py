"""The printable sheet of sign-in cards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from config.common.addresses import public_url
from games.clubs.models import Club, Membership
from games.clubs.presenters.qr import qr_code
from games.clubs.selectors.pupils import card_numbers
from games.clubs.services.cards import IssuedCard


@dataclass(frozen=True, repr=False)
class PrintedCard:
    number: int | None
    name: str
    words: Sequence[str]
    link: str
    qr_code: SafeString


@dataclass(frozen=True)
class Sheet:
    cards: Sequence[PrintedCard]
    address: str
    language: str


def sheet_of(request: HttpRequest, club: Club, issued: Mapping[Membership, IssuedCard]) -> Sheet:
    numbers, cards = card_numbers(club), []
    language = club.language or translation.get_language() or settings.LANGUAGE_CODE
    with translation.override(language):
        label = gettext("QR code that signs in {name}")
    for pupil, card in issued.items():
        link = public_url(request, card.link)
        code = qr_code(link, label.format(name=pupil.name))
        cards.append(PrintedCard(numbers.get(pupil.pk), pupil.name, card.words, link, code))
    return Sheet(cards, public_url(request, reverse("pupil_sign_in")), language)
