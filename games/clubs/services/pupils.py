"""Enrolling, renaming and deleting the pupils of a club."""

import secrets
from collections.abc import Iterable, Sequence

from django.contrib.auth.hashers import make_password
from django.utils.translation import gettext

from accounts.models import User
from accounts.services import delete_player
from games.clubs.models import Club, Membership
from games.clubs.names.spelling import key, numbered
from games.clubs.selectors.clubs import pupils_by_key
from games.clubs.services.clubs import close_link
from games.clubs.services.locks import locked_club
from games.clubs.services.members import check_room
from games.errors import Refused


class NameTaken(Refused):
    """Two pupils of one club never share a name, or nobody could tell their cards apart."""


def enrol(club: Club, names: Sequence[str]) -> list[Membership]:
    """A new pupil for each name, in the same order. They have no cards yet.

    Joining closes, or anyone who has seen the code could come in and read the names.
    """
    with locked_club(club.pk) as locked:
        _check_distinct(names, pupils_by_key(club))
        check_room(club, len(names))
        close_link(club)
        players = User.objects.bulk_create(_new_player(locked) for _ in names)
        return Membership.objects.bulk_create(
            Membership(club=club, player=player, pupil_name=name)
            for player, name in zip(players, names, strict=True)
        )


def rename_pupil(membership: Membership, name: str) -> None:
    """Their card goes on working."""
    with locked_club(membership.club_id) as club:
        others = [taken for taken, pupil in pupils_by_key(club).items() if pupil != membership]
        _check_distinct([name], others)
        club.memberships.pupils().filter(pk=membership.pk).update(pupil_name=name)


def delete_pupil(membership: Membership) -> None:
    """Their account goes, and with it their name, card and games."""
    if not (membership.is_pupil and membership.player.is_pupil):
        raise ValueError(f"{membership} is not a pupil's.")
    delete_player(membership.player_id)


def _check_distinct(names: Sequence[str], keys_in_use: Iterable[str]) -> None:
    taken = set(keys_in_use)
    for name in names:
        if key(name) in taken:
            advice = gettext("Another pupil is called {name}. Tell them apart, as in {other}.")
            raise NameTaken(advice.format(name=name, other=numbered(name, taken)))
        taken.add(key(name))


def _new_player(club: Club) -> User:
    return User(
        # No one can sign up with a dot in their name.
        username=f"pupil.{secrets.token_hex(8)}",
        password=make_password(None),
        kind=User.Kind.PUPIL,
        is_private=True,
        club_language=club.language,
    )
