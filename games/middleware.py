import logging
from collections.abc import Callable
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from config.common.moves import is_move
from games.services.lifecycle import settle_overdue

logger = logging.getLogger(__name__)


class SettleOverdueGames(MiddlewareMixin):
    """No background job ends a game whose time is up, so this does before any page reads it."""

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *args: Any) -> None:
        # A move settles its own game under its lock, and has no time to spare for others.
        if is_move(view):
            return
        # The health check reads no game, and a wait for a lock would make its probe time out.
        if request.resolver_match and request.resolver_match.url_name == "healthz":
            return
        try:
            settle_overdue()
        except (OperationalError, InterfaceError) as error:
            # A page that only reads may still work, as it does on a full disk.
            logger.error("Could not end the overdue games: %s", str(error).partition("\n")[0])
