"""Starting, playing and closing a club's rounds."""

from datetime import date, timedelta

from django.utils import timezone
from django.utils.translation import gettext, ngettext

from config.common.pacing import paced_batches
from games import days
from games.challenges import services as challenges
from games.challenges.models import Challenge
from games.clubs.models import RELAXED_ROUND, ROUND, Club, Membership, Round
from games.clubs.selectors.rounds import open_rounds_of
from games.engine import Mode
from games.errors import Refused
from games.models import Game
from games.services.lifecycle import Consent
from games.services.limits import check_pace

from .locks import locked_club

MOST_OPEN_ROUNDS = 10
ROUNDS_A_DAY = 200
_TO_NONE = Consent()


def start_round(
    organiser: Membership, mode: Mode, *, is_relaxed: bool, name: str = "", due: date | None = None
) -> Round:
    """An open round of the same kind that nobody has played is still fresh, and is given again.

    So a double press starts one round, as do two organisers who press together.
    """
    until = days.end_of(due) if due else None
    with locked_club(organiser.club_id) as club:
        alike = open_rounds_of(club).filter(
            challenge__mode=mode.key, challenge__closed_at=until, is_relaxed=is_relaxed, name=name
        )
        if unplayed := alike.filter(challenge__entries=None).first():
            return unplayed
        _check_limits(club)
        return club.rounds.create(
            challenge=challenges.unlinked_challenge(mode, until), is_relaxed=is_relaxed, name=name
        )


def _check_limits(club: Club) -> None:
    if open_rounds_of(club).count() >= MOST_OPEN_ROUNDS:
        message = ngettext(
            "A club can have %(count)s open round. Close it first.",
            "A club can have %(count)s open rounds. Close one first.",
            MOST_OPEN_ROUNDS,
        )
        raise Refused(message % {"count": MOST_OPEN_ROUNDS})
    message = ngettext(
        "A club can start %(count)s round a day. Try again tomorrow.",
        "A club can start %(count)s rounds a day. Try again tomorrow.",
        ROUNDS_A_DAY,
    )
    check_pace(Challenge.objects.filter(round__club=club), ROUNDS_A_DAY, timedelta(days=1), message)


def play_round(member: Membership, round_: Round, consent: Consent = _TO_NONE) -> Game:
    """Deal the round face down, or lead back to the member's running attempt at it."""
    if not round_.challenge.is_open:
        raise Refused(gettext("This round is closed."))
    occasion = RELAXED_ROUND if round_.is_relaxed else ROUND
    return challenges.start_attempt(
        member.player, round_.challenge, consent=consent, occasion=occasion
    )


def change_due(round_: Round, due: date | None) -> None:
    """A closed round stays closed, since its cards are no longer secret."""
    with locked_club(round_.club_id):
        still_open = Challenge.objects.filter(pk=round_.challenge_id).exclude(
            closed_at__lte=timezone.now()
        )
        if not still_open.update(closed_at=days.end_of(due) if due else None):
            raise Refused(gettext("This round is closed."))


def close_round(round_: Round) -> None:
    """Games that are already dealt can be finished, and go on the table."""
    challenges.close(round_.challenge)


def remove_deserted_rounds() -> int:
    """A deleted club leaves each round's deal behind, for as long as a game was dealt from it."""
    deserted = Challenge.objects.filter(is_by_link=False, round=None, attempts=None)
    keys = list(deserted.values_list("pk", flat=True))
    for some in paced_batches(keys):
        Challenge.objects.filter(pk__in=some).delete()
    return len(keys)
