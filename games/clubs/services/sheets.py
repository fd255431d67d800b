"""Issues the cards for one printed sheet."""

from collections.abc import Sequence
from contextlib import suppress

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
    pupils: Sequence[Membership], latest_seen: int | None = None
) -> dict[Membership, IssuedCard]:
    """New cards, unless that would end one whose number is above `latest_seen`.

    So neither a reload nor a second press ends cards that may just have been printed.
    """
    first, *rest = pupils
    language = first.club.language
    # Of two requests at once, the one that gets the first pupil's lock issues the whole sheet.
    with locked(first.player_id):
        cards = SignInCard.objects.filter(membership__in=pupils)
        if latest_seen is not None and cards.filter(pk__gt=latest_seen).exists():
            raise AlreadyIssued
        issued = {first: issue_card(first, language)}
    for pupil in paced(rest):
        # A pupil who is deleted meanwhile must not cost the others their cards.
        with suppress(Refused):
            issued[pupil] = issue_card(pupil, language)
    return issued
