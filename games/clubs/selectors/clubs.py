"""Finding clubs, their members and their pupils."""

from collections.abc import Iterable
from uuid import UUID

from django.core.paginator import Page, Paginator
from django.db.models import Count, QuerySet

from config.common.names import alphabetical
from games.clubs.models import Club, Membership, SignInCard
from games.clubs.names.spelling import key

MOST_CLUBS = 100
# A class fits on one page.
PAGE_SIZE = 40


def club_with_code(code: str) -> Club | None:
    return Club.objects.exclude(join_code="").filter(join_code=code).first()


def memberships_of(player_id: int) -> list[Membership]:
    """By the club's name."""
    own = Membership.objects.filter(player=player_id).select_related("club").order_by("pk")
    return sorted(own, key=lambda one: alphabetical(one.club.name))


def sizes_of(clubs: list[Club]) -> dict[int, int]:
    """By the club's key."""
    members = Membership.objects.active().filter(club__in=clubs)
    return dict(members.values_list("club").annotate(Count("pk")))


def has_organiser(club: Club, *, besides: int | None = None) -> bool:
    """A banned organiser does not count, and nor does the player `besides`."""
    return club.memberships.active().filter(is_organiser=True).exclude(player=besides).exists()


def can_organise_more(player_id: int) -> bool:
    return Membership.objects.filter(player=player_id, is_organiser=True).count() < MOST_CLUBS


def may_know_cards(member: Membership) -> bool:
    """Whether they could have a copy of a pupil's working card, or be signed in with one."""
    current = Membership.objects.select_related("player").filter(pk=member.pk).first()
    return current is not None and current.sees_cards and has_cards(member.club)


def holds_link_to_pupils(member: Membership) -> bool:
    """Whether they can see, or make, a link that lets someone in to read the pupils' names."""
    return member.is_organiser and member.club.has_pupils()


def has_cards(club: Club) -> bool:
    return SignInCard.objects.filter(membership__club=club).exists()


def heir_of(club: Club) -> Membership | None:
    """Who takes over from a banned organiser: the member who has been in the club longest.

    A club with pupils has no heir. Anyone with its link may have joined, and an organiser can sign
    in as any of its pupils.
    """
    if club.has_pupils():
        return None
    by_seniority = club.memberships.active().order_by("joined_at", "pk")
    return next((member for member in by_seniority if can_organise_more(member.player_id)), None)


def find_membership(club_id: UUID, player_id: int) -> Membership | None:
    memberships = Membership.objects.select_related("club", "player")
    return memberships.filter(club__uuid=club_id, player=player_id).first()


def by_name(members: QuerySet[Membership]) -> list[int]:
    """Their players' keys. No database sorts names as people do, so it reads the names alone."""
    rows = members.values_list("player", "pupil_name", "player__username")
    keyed = sorted((alphabetical(pupil or username), player) for player, pupil, username in rows)
    return [player for _, player in keyed]


def members_among(club: Club, player_ids: Iterable[int]) -> dict[int, Membership]:
    """By the player's key, in the order given."""
    wanted = list(player_ids)
    members = club.memberships.filter(player__in=wanted).select_related("player")
    found = {member.player_id: member for member in members}
    return {player: found[player] for player in wanted if player in found}


def page_of(player_ids: list[int], number: int) -> Page[int]:
    """That page, or the last if there are fewer."""
    return Paginator(player_ids, PAGE_SIZE).get_page(number)


def sorted_pupils(pupils: QuerySet[Membership]) -> list[Membership]:
    """By name."""
    return sorted(pupils, key=lambda pupil: alphabetical(pupil.pupil_name))


def pupils_by_key(club: Club) -> dict[str, Membership]:
    return {key(pupil.pupil_name): pupil for pupil in club.memberships.pupils()}


def find_pupil(club: Club, pupil_id: int) -> Membership | None:
    return club.memberships.pupils().select_related("player").filter(pk=pupil_id).first()


def card_numbers(club: Club) -> dict[int, int]:
    """The number of each pupil's working card. A later card always has a higher one."""
    return dict(SignInCard.objects.filter(membership__club=club).values_list("membership", "pk"))


def without_cards(club: Club) -> QuerySet[Membership]:
    return club.memberships.pupils().filter(card=None)
