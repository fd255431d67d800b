from django import template

from accounts.models import User
from games.clubs.presenters.questions import fates_of_clubs

register = template.Library()


@register.inclusion_tag("clubs/_fates.html")
def club_fates(player: User) -> dict[str, list[str]]:
    """For the pages that delete an account, whose views cannot import clubs."""
    return {"fates": fates_of_clubs(player.pk)}
