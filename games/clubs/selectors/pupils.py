from config.common.names import alphabetical
from games.clubs.models import Club, Membership, SignInCard
from games.clubs.names.spelling import key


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


def latest_card_number(club: Club) -> int:
    return max(card_numbers(club).values(), default=0)
