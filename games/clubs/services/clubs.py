"""Making, changing and deleting a club."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import Count, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext

from accounts import signups
from accounts.locks import locked, unchanged
from accounts.models import User
from accounts.services import delete_player, delete_together
from config.common.pacing import BATCH_ROWS, paced
from games.challenges.models import Challenge
from games.clubs import join_codes
from games.clubs.models import Club, Round
from games.clubs.services.members import check_can_organise_more
from games.errors import Refused

# Deleting this many, with their boards and finds, holds SQLite's lock for some tens of ms.
GAMES_AT_ONCE = 200


def may_make_clubs(player: User) -> bool:
    """A club's link admits newcomers, so on a closed site only staff may have one."""
    return player.kind == User.Kind.MEMBER and (signups.are_open() or player.is_staff)


def make_club(player: User, name: str) -> Club:
    if not may_make_clubs(player):
        raise Refused(gettext("Your account cannot make clubs on this site."))
    with unchanged(player):
        check_can_organise_more(player.pk)
        club = Club.objects.create(
            name=name, join_code=join_codes.new_code(), is_link_from_staff=player.is_staff
        )
        club.memberships.create(player=player, is_organiser=True)
    return club


def rename(club: Club, name: str) -> None:
    Club.objects.filter(pk=club.pk).update(name=name)


def set_language(club: Club, language: str) -> None:
    """These are two transactions, since a player's lock is never taken after a club's.

    The pupils take what is stored by then, so that of two changes at once both end on the later.
    """
    stored = Club.objects.filter(pk=club.pk)
    stored.update(language=language)
    pupils = User.objects.filter(kind=User.Kind.PUPIL, memberships__club=club)
    pupils.update(club_language=Subquery(stored.values("language")))


def renew_link(club: Club, organiser: User) -> None:
    Club.objects.filter(pk=club.pk).update(
        join_code=join_codes.new_code(), is_link_from_staff=organiser.is_staff
    )


def close_link(club: Club) -> None:
    Club.objects.filter(pk=club.pk).update(join_code="")


def delete_club(club: Club) -> None:
    """Its pupils go first, in turns. If that is cut short, the club can be deleted again."""
    close_link(club)
    stored = Club.objects.filter(pk=club.pk)
    pupils = User.objects.filter(kind=User.Kind.PUPIL, memberships__club=club)
    while stored.exists():
        delete_pupils(pupils)
        with transaction.atomic():
            # Another organiser may have added a pupil meanwhile.
            if stored.select_for_update().first() and not pupils.exists():
                delete_without_pupils([club.pk])


def delete_without_pupils(club_ids: list[int]) -> None:
    """Call it holding their locks.

    Their rounds' challenges stay, closed and behind no link, for the members who played them.
    """
    still_open = Challenge.objects.filter(round__in=Round.objects.open().filter(club__in=club_ids))
    still_open.update(closed_at=timezone.now())
    Club.objects.filter(pk__in=club_ids).delete()


def delete_pupils(pupils: QuerySet[User]) -> int:
    """With their games, a batch at a time. It says how many there were."""
    games_of = dict(pupils.order_by("pk").values_list("pk").annotate(Count("games")))
    for batch in paced(_batches(games_of)):
        # Those who have been moved to another club meanwhile are spared.
        remaining = pupils.filter(pk__in=batch).values_list("pk", flat=True)
        if games_of[batch[0]] <= GAMES_AT_ONCE:
            with locked(*batch):
                delete_together(list(remaining))
        elif remaining.exists():
            delete_player(batch[0])
    return len(games_of)


def _batches(games_of: dict[int, int]) -> Iterator[list[int]]:
    """A pupil with too many games for any batch comes alone."""
    batch: list[int] = []
    for player_id, games in games_of.items():
        is_full = (
            len(batch) == BATCH_ROWS or sum(games_of[one] for one in batch) + games > GAMES_AT_ONCE
        )
        if batch and is_full:
            yield batch
            batch = []
        batch.append(player_id)
    if batch:
        yield batch
