from uuid import UUID

from config.common.names import alphabetical
from games.clubs.models import Club, Membership


def find_membership(club_id: UUID, player_id: int) -> Membership | None:
    memberships = Membership.objects.select_related("club", "player")
    return memberships.filter(club__uuid=club_id, player=player_id).first()


def members_of(club: Club) -> list[Membership]:
    """All but the banned, by name, in one query."""
    members = club.memberships.active().select_related("player")
    return sorted(members, key=lambda member: (alphabetical(member.name), member.pk))
