"""A pupil's sign-in card has two secrets, words and a link. Only their digests are stored."""

import hashlib
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from argon2.low_level import Type, hash_secret_raw
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext

from accounts.locks import locked
from accounts.models import User
from config.common.pacing import paced
from games.clubs.card_words import draw_words
from games.clubs.models import Club, Membership, SignInCard
from games.errors import Refused

# Also the most names in one paste. That many of the longest, in any script, fit in one request.
MOST_CARDS = 200


@dataclass(frozen=True, repr=False)
class IssuedCard:
    """What to print. It cannot be had again."""

    words: tuple[str, ...]
    key: str

    @property
    def link(self) -> str:
        """A browser sends a fragment to no server, so no log on the way can hold the key."""
        return f"{reverse('pupil_sign_in')}#{self.key}"


def issue_card(membership: Membership, language: str | None = None) -> IssuedCard:
    """End the pupil's old card and sign them out everywhere. No earlier lock holds the new one.

    Hashing takes some milliseconds, so issue a class's cards outside any transaction.
    """
    words, digest = _unused_words(language)
    key = secrets.token_urlsafe(16)
    with transaction.atomic():
        # The update also takes the player's lock.
        pupil = User.objects.filter(pk=membership.player_id, kind=User.Kind.PUPIL)
        if not pupil.update(session_salt=secrets.token_hex(16)):
            raise Refused(gettext("That pupil is not in this club."))
        SignInCard.objects.filter(membership=membership).delete()
        SignInCard.objects.create(
            membership=membership,
            words_digest=digest,
            link_digest=_link_digest(key),
        )
    return IssuedCard(words, key)


def end_cards(*clubs: Club) -> None:
    """End every card of the clubs, and sign their pupils out everywhere. They keep their games.

    It takes the pupils' locks, so call it before taking a club's lock.
    """
    end_cards_of(Membership.objects.filter(club__in=clubs))


def end_cards_of(members: QuerySet[Membership]) -> None:
    pupils = User.objects.filter(kind=User.Kind.PUPIL, memberships__in=members)
    with transaction.atomic():
        pupils.update(session_salt=secrets.token_hex(16))
        SignInCard.objects.filter(membership__in=members).delete()


def card_with_words(words: Sequence[str]) -> SignInCard | None:
    return _card(words_digest=_words_digest(words))


def card_with_link(key: str) -> SignInCard | None:
    return _card(link_digest=_link_digest(key))


def _card(**digest: str) -> SignInCard | None:
    """The player comes in the same query, so a card that is ended just now gives a dead session."""
    cards = SignInCard.objects.select_related("membership__club", "membership__player")
    return cards.filter(**digest).first()


def _unused_words(language: str | None) -> tuple[tuple[str, ...], str]:
    while True:
        words = draw_words(language)
        digest = _words_digest(words)
        if not SignInCard.objects.filter(words_digest=digest).exists():
            return words, digest


def _words_digest(words: Sequence[str]) -> str:
    """Argon2id, since a fast hash of 42 bits could be searched in minutes.

    The words alone must find their card, so all cards share a salt. It is not the secret key,
    whose change would end them all. Changing any of these figures would do that too.
    """
    return hash_secret_raw(
        "".join(words).encode(),
        salt=b"tercet sign-in card",
        time_cost=1,
        memory_cost=8 * 1024,
        parallelism=1,
        hash_len=32,
        type=Type.ID,
    ).hex()


def _link_digest(key: str) -> str:
    """A key has 128 random bits, which need no slow hash."""
    return hashlib.sha256(key.encode()).hexdigest()


class AlreadyIssued(Refused):
    """Some of these pupils were given cards after the page that asks for them was drawn."""


def issue_sheet(
    pupils: Sequence[Membership], drawn_at: datetime | None = None
) -> dict[Membership, IssuedCard]:
    """New cards, unless that would end one that is newer than the page which asks for them.

    So no reload, second press or old tab ends cards that may have been printed since.
    """
    first, *rest = pupils
    language = first.club.language
    # Of two requests at once, the one that gets the first pupil's lock issues the whole sheet.
    with locked(first.player_id):
        cards = SignInCard.objects.filter(membership__in=pupils)
        if drawn_at and any(card.issued_at > drawn_at for card in cards):
            raise AlreadyIssued
        issued = {first: issue_card(first, language)}
    for pupil in paced(rest):
        # A pupil who is deleted meanwhile must not cost the others their cards.
        with suppress(Refused):
            issued[pupil] = issue_card(pupil, language)
    return issued
