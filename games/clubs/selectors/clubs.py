"""Finding clubs, and what would become of one without its organiser."""

from django.db.models import Count, Q

from config.common.names import alphabetical
from games.clubs.models import Club, Membership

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


def heir_of(club: Club, *, besides: int | None = None) -> Membership | None:
    """Who takes over from the last organiser: the member who has been in the club longest.

    A club with pupils has no heir. Anyone with its link may have joined, and an organiser can sign
    in as any of its pupils.
    """
    if club.memberships.pupils().exists():
        return None
    others = club.memberships.active().exclude(player=besides).select_related("player")
    by_seniority = others.order_by("joined_at", "pk")
    return next((member for member in by_seniority if can_organise_more(member.player_id)), None)
