"""What every view that starts a game answers when it cannot."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext

from config.common.errors import error_page
from games.errors import Refused
from games.forms import ConsentForm, parse
from games.models import Game
from games.occasions import occasion_of
from games.parts import StartButton
from games.services.lifecycle import Consent, GameInProgress

P = ParamSpec("P")
R = TypeVar("R", bound=HttpRequest)
View = Callable[Concatenate[R, P], HttpResponse]


def consent_in(request: HttpRequest, *, unless_told: str) -> Consent:
    """`unless_told` is the route's `if_running`, for a request that sends none."""
    form = parse(ConsentForm, request.POST)
    return Consent((form["if_running"] or unless_told) == "replace", form["restart"])


def answers_refusals(view: View[R, P]) -> View[R, P]:
    """A refusal gets its reason, and a running game that stands in the way gets a question."""

    @wraps(view)
    def wrapper(request: R, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except GameInProgress as obstacle:
            return _ask_before_ending(request, obstacle.game)
        except Refused as refusal:
            return error_page(request, refusal.status, str(refusal), personal=True)

    return wrapper


def _ask_before_ending(request: HttpRequest, game: Game) -> HttpResponse:
    """The question's button sends the same request again, with the player's consent."""
    occasion = occasion_of(game)
    if occasion.is_irreplaceable(game):
        cost = str(occasion.irreplaceable_note)
    elif game.turn or game.miss_count:
        cost = gettext("A new game ends this one. It stays in your history as not finished.")
    else:
        cost = gettext("A new game ends this one.")
    left_out = {"csrfmiddlewaretoken", *ConsentForm.base_fields}
    fields = {name: value for name, value in request.POST.items() if name not in left_out}
    button = StartButton(str(occasion.replace_label), request.path, fields)
    context = {"game": game, "title": occasion.names(game).title, "cost": cost, "button": button}
    return render(request, "games/restart.html", context)
