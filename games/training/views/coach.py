from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine import DRILLS
from games.presenters import wording
from games.training.presenters.drills import DrillButton


@require_safe
@never_cache
def coach_page(request: HttpRequest) -> HttpResponse:
    buttons = [DrillButton(mode.key, wording.mode_name(mode)) for mode in DRILLS.values()]
    return render(request, "training/page.html", {"buttons": buttons})
