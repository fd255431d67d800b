"""Enrolling, renaming and deleting the pupils of a club."""

import secrets
from collections.abc import Sequence

from django.contrib.auth.hashers import make_password

from accounts.models import User
from accounts.services import delete_player
from games.clubs.models import Club, Membership
from games.clubs.services.locks import locked_club
from games.clubs.services.members import check_room


def enrol(club: Club, names: Sequence[str]) -> list[Membership]:
    """A new pupil for each name, in the same order. They have no cards yet."""
    with locked_club(club.pk):
        check_room(club, len(names))
        players = User.objects.bulk_create(_new_player() for _ in names)
        return Membership.objects.bulk_create(
            Membership(club=club, player=player, pupil_name=name)
            for player, name in zip(players, names, strict=True)
        )


def delete_pupil(membership: Membership) -> None:
    """Their account goes, and with it their name, card and games."""
    if not (membership.is_pupil and membership.player.is_pupil):
        raise ValueError(f"{membership} is not a pupil's.")
    delete_player(membership.player_id)


def _new_player() -> User:
    return User(
        # No one can sign up with a dot in their name.
        username=f"pupil.{secrets.token_hex(8)}",
        password=make_password(None),
        kind=User.Kind.PUPIL,
        is_private=True,
    )
