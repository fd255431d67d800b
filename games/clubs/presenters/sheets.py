"""The printable sheet of sign-in cards, with their QR codes and the site's URL."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from config.common.addresses import is_local, public_url
from games.clubs.models import Club, Membership
from games.clubs.selectors.clubs import card_numbers
from games.clubs.services.cards import IssuedCard


def qr_code(url: str, label: str) -> SafeString:
    """An `svg.qr-code` that fills its container's width. A screen reader says `label`."""
    # Any mask makes a valid code. Trying all eight would take seconds for a large sheet of cards.
    svg = segno.make_qr(url, mask=2).svg_inline(
        # Some cameras cannot read light on dark, so the code brings its own white ground.
        dark="#000",
        light="#fff",
        omitsize=True,
        svgclass="qr-code",
        lineclass=None,
        title=label,
    )
    # segno has escaped the label.
    return mark_safe(svg.replace("<svg", '<svg role="img" shape-rendering="crispEdges"', 1))  # noqa: S308


class Advice(NamedTuple):
    sentence: str
    to_type: str = ""


def address_advice(request: HttpRequest) -> Advice | None:
    """How to let other devices reach the site, unless they can already."""
    if not is_local(public_url(request, "/")):
        return None
    if settings.TERCET_SITE:
        return Advice(
            gettext("Set TERCET_SITE_URL to an address that they can open, and start Tercet again.")
        )
    if settings.TERCET_NETWORK_FAMILY:
        return Advice(gettext("Connect this computer to their network, then open this page again."))
    return Advice(
        gettext("Stop Tercet, and start it again with a command that ends like this:"),
        "serve --host 0.0.0.0",
    )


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
    address = reverse("pupil_sign_in")
    if club.language:
        address = reverse("pupil_sign_in_in", args=[club.language[:2]])
    return Sheet(cards, public_url(request, address), language)
