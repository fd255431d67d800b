"""The Train page, and starting a drill."""

from random import SystemRandom
from typing import Any
from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.players import current_player, ensure_player
from config.common.errors import optional_write
from games.engine import DRILLS, Feature
from games.forms import parse
from games.models import Game
from games.training.coach.topics import Habit
from games.training.presenters.drills import present_empty_queue
from games.training.presenters.page import present_train_page
from games.training.selectors.queue import can_be_retried
from games.training.services.queue import catch_up
from games.views.starting import answers_refusals, consent_in

from .models import RETRY, WORKOUT
from .services import drills

_FEATURES = {feature.name.lower(): feature for feature in Feature}


class NamedField(forms.CharField):
    """One of a few names, in any case, which stands for its value."""

    def __init__(self, values: Any, unknown: Any, **options: Any) -> None:
        super().__init__(required=False, **options)
        self.values, self.unknown = values, unknown

    def clean(self, value: Any) -> Any:
        if not (name := super().clean(value).lower()):
            return None
        if name not in self.values:
            params = {"name": name[:20], "names": ", ".join(self.values)}
            raise forms.ValidationError(self.unknown, params=params)
        return self.values[name]


class DrillForm(forms.Form):
    drill = NamedField(
        DRILLS,
        _("There is no drill %(name)r. The drills are %(names)s."),
        initial=WORKOUT,
    )
    feature = NamedField(_FEATURES, _("There is no feature %(name)r. The features are %(names)s."))
    # An ended game whose boards are to be retried.
    game = forms.UUIDField(required=False)


class TrainPageForm(forms.Form):
    feature = DrillForm.base_fields["feature"]
    advice = NamedField(
        {habit.value: habit for habit in Habit},
        _("There is no advice %(name)r. The kinds are %(names)s."),
    )


@require_safe
@never_cache
@gzip_page
def coach_page(request: HttpRequest) -> HttpResponse:
    form = parse(TrainPageForm, request.GET)
    if player := current_player(request):
        with optional_write("update a retry queue"):
            catch_up(player)
    page = present_train_page(player, form["advice"] or form["feature"])
    return render(request, "training/page.html", {"page": page})


@require_POST
@answers_refusals
def new_drill(request: HttpRequest) -> HttpResponse:
    form, consent = parse(DrillForm, request.POST), consent_in(request, unless_told="replace")
    player, random = ensure_player(request), SystemRandom()

    try:
        if form["game"]:
            mode, plan = RETRY, drills.plan_retry_of(_own_game(player, form["game"]), random)
        else:
            mode = form["drill"]
            plan = drills.plan_drill(player, mode, form["feature"], random)
        return redirect(drills.deal_drill(plan, mode, consent))
    except drills.NothingDue:
        return render(request, "training/nothing_due.html", {"empty": present_empty_queue(player)})


def _own_game(player: User, game_id: UUID) -> Game:
    ended = player.games.filter(started_at__isnull=False, ended_at__isnull=False)
    game = ended.filter(uuid=game_id).first()
    if game is None or not can_be_retried(game.rules):
        raise Http404(gettext("You have no ended game here whose boards can be tried again."))
    return game
