from functools import cache
from typing import Any

from django.http import HttpRequest

from accounts.models import User
from games.clubs.models import Membership


def signed_in_pupil(request: HttpRequest) -> dict[str, Any]:
    """A pupil's name and club. Only a template that shows them pays for the query."""

    @cache
    def membership() -> Membership | None:
        user = request.user
        if not (isinstance(user, User) and user.is_pupil):
            return None
        return Membership.objects.select_related("club").filter(player=user).first()

    return {"signed_in_pupil": membership}
