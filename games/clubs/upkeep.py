"""What `cleanup` does about clubs. Only a job that was cut short, or a race, leaves it any work."""

from accounts.models import User
from config.common.pacing import paced

from .models import Club, Membership
from .services.clubs import delete_club, delete_pupils
from .services.succession import find_organiser


def remove_deserted_clubs() -> int:
    """Delete those with no members, and find an organiser for any other that lacks one."""
    deserted = list(Club.objects.filter(memberships=None))
    for club in paced(deserted):
        delete_club(club)
    organised = Membership.objects.active().filter(is_organiser=True).values("club")
    for club in paced(Club.objects.exclude(pk__in=organised)):
        find_organiser(club)
    return len(deserted)


def remove_pupils_without_a_club() -> int:
    return delete_pupils(User.objects.filter(kind=User.Kind.PUPIL, memberships=None))
