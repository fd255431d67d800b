"""Finding clubs, their members and their pupils."""

from uuid import UUID

from django.db.models import Count, Q

from accounts.models import User
from config.common.names import alphabetical
from games.clubs.models import Club, Membership, SignInCard
from games.clubs.names.spelling import key

MOST_CLUBS = 100


def club_with_code(code: str) -> Club | None:
    return Club.objects.exclude(join_code="").filter(join_code=code).first()


def memberships_of(player_id: int) -> list[tuple[Membership, int]]:
    """Each with the size of its club, by the club's name."""
    size = Count("club__memberships", filter=Q(club__memberships__player__is_active=True))
    own = Membership.objects.filter(player=player_id).select_related("club").annotate(size=size)
    sized = [(one, vars(one)["size"]) for one in own.order_by("pk")]
    return sorted(sized, key=lambda pair: alphabetical(pair[0].club.name))


def has_organiser(club: Club, *, besides: int | None = None) -> bool:
    """A banned organiser does not count, and nor does the player `besides`."""
    return club.memberships.active().filter(is_organiser=True).exclude(player=besides).exists()


def can_organise_more(player_id: int) -> bool:
    return Membership.objects.filter(player=player_id, is_organiser=True).count() < MOST_CLUBS


def is_alone(member: Membership) -> bool:
    return not Membership.objects.filter(club=member.club_id).exclude(pk=member.pk).exists()


def is_needed(member: Membership) -> bool:
    """Whether their going would leave other people in a club that nobody organises."""
    is_last = member.is_organiser and not has_organiser(member.club, besides=member.player_id)
    return is_last and not is_alone(member)


def may_know_cards(member: Membership) -> bool:
    """Whether they could have a copy of a pupil's working card, or be signed in with one.

    A ban has ended the cards that a banned organiser knew, and a simulated player never saw any.
    """
    organisers = Membership.objects.active().filter(is_organiser=True)
    real = organisers.filter(pk=member.pk, player__kind=User.Kind.MEMBER)
    return real.exists() and has_cards(member.club)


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


def members_of(club: Club) -> list[Membership]:
    """All but the banned, by name, in one query."""
    members = club.memberships.active().select_related("player")
    return sorted(members, key=lambda member: (alphabetical(member.name), member.pk))


def pupils_of(club: Club) -> list[Membership]:
    """By name. The banned are here too, since an organiser must be able to delete any child."""
    pupils = club.memberships.pupils().select_related("player")
    return sorted(pupils, key=lambda pupil: alphabetical(pupil.name))


def pupils_by_key(club: Club) -> dict[str, Membership]:
    return {key(pupil.pupil_name): pupil for pupil in club.memberships.pupils()}


def find_pupil(club: Club, pupil_id: int) -> Membership | None:
    return club.memberships.pupils().select_related("player").filter(pk=pupil_id).first()


def card_numbers(club: Club) -> dict[int, int]:
    """The number of each pupil's working card. A later card always has a higher one."""
    return dict(SignInCard.objects.filter(membership__club=club).values_list("membership", "pk"))


def without_cards(club: Club, pupils: list[Membership]) -> list[Membership]:
    numbers = card_numbers(club)
    return [pupil for pupil in pupils if pupil.pk not in numbers]
