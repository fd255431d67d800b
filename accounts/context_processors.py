from typing import Any

from django.conf import settings
from django.http import HttpRequest

from accounts.models import User
from accounts.players import current_player


def viewer(request: HttpRequest) -> dict[str, Any]:
    """The viewer is the current player, or an unsaved user who has the default preferences."""
    return {"viewer": current_player(request) or User(), "has_mail": bool(settings.TERCET_MAIL)}
