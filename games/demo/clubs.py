"""A club of simulated players, with a round under way."""

from collections.abc import Iterator
from random import Random

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from accounts.models import User
from games import days
from games.challenges.models import Challenge
from games.clubs import join_codes
from games.clubs.models import Club, Membership
from games.clubs.occasion import InRound
from games.clubs.services.clubs import delete_club
from games.engine import shuffled
from games.forms import DEFAULT_MODE

from .careers import MARGIN
from .challenges import enter

_MOST_MEMBERS = 12
_GAMES_FOR_AN_ENTRY = 200


def round_size(players: int, games: int) -> int:
    """How many members have played the round, in a run of this size."""
    return min(players, _MOST_MEMBERS, games // _GAMES_FOR_AN_ENTRY) if players > 1 else 0


def add_club(players: list[User], entrants: int, random: Random) -> Iterator[int]:
    """The first player organises it. Yields the round's number of games once they are saved."""
    members = players[:_MOST_MEMBERS]
    founder = members[0]
    with transaction.atomic():
        club = Club.objects.create(
            name=f"Club of {founder.username}",
            join_code=join_codes.new_code(),
            created_at=founder.date_joined,
        )
        for player in members:
            club.memberships.create(
                player=player, is_organiser=player == founder, joined_at=player.date_joined
            )
    if entrants:
        _add_round(club, random.sample(members, entrants), random)
        yield entrants


def _add_round(club: Club, entrants: list[User], random: Random) -> None:
    challenge = Challenge.objects.create(
        is_by_link=False,
        mode=DEFAULT_MODE.key,
        deck=shuffled(DEFAULT_MODE.deck, random.randrange),
        seed=random.getrandbits(63),
        created_at=timezone.now() - MARGIN,
        closed_at=days.end_of(days.today() + 7 * days.DAY),
    )
    club.rounds.create(challenge=challenge, name="This week's round")
    for player in entrants:
        enter(challenge, player, InRound(), challenge.created_at, random)


def simulated_clubs() -> QuerySet[Club]:
    """Those that a simulated player founded, whoever has joined since."""
    first = Membership.objects.filter(club=OuterRef("pk")).order_by("pk").values("player__kind")[:1]
    return Club.objects.alias(founder=Subquery(first)).filter(founder=User.Kind.SIMULATED)


def remove_clubs() -> None:
    """One in which somebody has enrolled real pupils stays, since they would be deleted with it."""
    for club in simulated_clubs().exclude(memberships__player__kind=User.Kind.PUPIL):
        delete_club(club)
