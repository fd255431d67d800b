"""What a request gets for a game that is not its player's, or that goes while it is read."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec
from uuid import UUID

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django_htmx.http import HttpResponseClientRedirect

from accounts.players import was_banned_in_browser
from config.common.requests import HtmxRequest
from games.selectors.access import find_game

P = ParamSpec("P")


def retry_if_gone(view: Callable[P, HttpResponse]) -> Callable[P, HttpResponse]:
    """For a view that reads a game in several queries, and that is safe to run twice.

    Pages hold no lock, so between two queries the game's player may sign in or be deleted. The
    second run answers as if that had happened first. A row that is missing by a fault fails again.
    """

    @wraps(view)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return view(*args, **kwargs)
        except ObjectDoesNotExist:
            return view(*args, **kwargs)

    return wrapper


def turn_away(request: HtmxRequest, game_id: UUID, *, then: str = "") -> HttpResponse:
    """A 404, unless the visitor may be the owner with an expired sign-in, or a ban.

    Signing in leads to the game, or to `then`. Only a banned owner's own browser learns of the ban.
    """
    game = find_game(game_id)
    if game and was_banned_in_browser(request, game.player):
        response = redirect("account_inactive")
    elif game is None or game.player.is_guest or request.user.is_authenticated:
        raise Http404(
            gettext(
                "This game is private, was not finished, or has been deleted. Only its player can "
                "open a private or unfinished game."
            )
        )
    else:
        response = redirect_to_login(then or game.get_absolute_url())
    # htmx would follow a plain redirect and swap a whole page into the board.
    return HttpResponseClientRedirect(response.url) if request.htmx else response
