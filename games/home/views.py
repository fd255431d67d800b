from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from games.challenges.presenters.listing import present_news
from games.clubs.presenters.rounds import present_home_rounds

from .presenters.page import present_home


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context = {
        "home": present_home(player),
        "news": present_news(player),
        "rounds": present_home_rounds(player),
    }
    return render(request, "home/page.html", context)
