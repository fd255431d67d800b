"""Issues the cards for one printed sheet."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from accounts.locks import locked
from config.common.pacing import paced
from games.clubs.models import Membership, SignInCard
from games.clubs.services.cards import IssuedCard, issue_card
from games.errors import Refused

# Also the most names in one paste. That many of the longest, in any script, fit in one request.
MOST_CARDS = 200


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
