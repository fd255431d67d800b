from functools import partial
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from accounts import handover
from accounts.models import User
from accounts.once import drawn_at_field
from accounts.players import current_player
from accounts.returning import language_query, return_query
from accounts.signups import may_sign_up


def viewer(request: HttpRequest) -> dict[str, Any]:
    """The viewer is the current player, or an unsaved user who has the default preferences."""
    return {
        "viewer": current_player(request) or User(),
        "has_mail": bool(settings.TERCET_MAIL),
        "handover": handover.mark(request),
        "drawn_at_field": drawn_at_field,
    }


def way_back(request: HttpRequest) -> dict[str, Any]:
    """A template calls these only if it has a header or a footer, so a claim never does."""
    return {
        "return_query": partial(return_query, request),
        "language_query": partial(language_query, request),
        "may_sign_up": partial(may_sign_up, request),
    }
