from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player

from .presenters import present_home


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home/page.html", {"home": present_home(current_player(request))})
