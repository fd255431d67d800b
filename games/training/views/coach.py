from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.players import current_player
from config.common.errors import optional_write
from games.forms import parse
from games.training.forms import TrainPageForm
from games.training.presenters.page import present_train_page
from games.training.services.queue import catch_up


@require_safe
@never_cache
@gzip_page
def coach_page(request: HttpRequest) -> HttpResponse:
    form = parse(TrainPageForm, request.GET)
    if player := current_player(request):
        with optional_write("update a retry queue"):
            catch_up(player)
    page = present_train_page(player, form["feature"])
    return render(request, "training/page.html", {"page": page})
