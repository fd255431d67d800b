from functools import cache, partial
from typing import Any

from django.http import HttpRequest

from accounts.models import User
from games.clubs.models import Membership
from games.clubs.services.sign_in import why_signed_out


def signed_in_pupil(request: HttpRequest) -> dict[str, Any]:
    """A pupil's name and club, or why they are signed out. Only a page that shows it asks."""

    @cache
    def membership() -> Membership | None:
        user = request.user
        if not (isinstance(user, User) and user.is_pupil):
            return None
        return Membership.objects.select_related("club").filter(player=user).first()

    return {"signed_in_pupil": membership, "card_ended": cache(partial(why_signed_out, request))}
