from collections.abc import Callable
from typing import Any

from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from config.common.errors import optional_write
from config.common.requests import is_move
from games.services.lifecycle import settle_overdue


class SettleOverdueGames(MiddlewareMixin):
    """No background job ends a game whose time is up, so this does before any page reads it."""

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *args: Any) -> None:
        # A move settles its own game under its lock, and has no time to spare for others.
        if is_move(view):
            return
        # The health check reads no game, and a wait for a lock would make its probe time out.
        if request.resolver_match and request.resolver_match.url_name == "healthz":
            return
        with optional_write("end the overdue games"):
            settle_overdue()
