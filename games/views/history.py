from django.core.paginator import EmptyPage, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from games.engine import MODES
from games.forms import HistoryForm, parse
from games.models import Game
from games.presenters.history import present_history
from games.selectors.history import history

PAGE_SIZE = 50


@require_safe
@never_cache
def history_page(request: HttpRequest) -> HttpResponse:
    form = parse(HistoryForm, request.GET)
    drills = form["drills"] and not form["mode"]
    games = Game.objects.none()
    if player := current_player(request):
        games = history(player, form["mode"], by_result=form["sort"] == "result", drills=drills)
    try:
        page = Paginator(games, PAGE_SIZE).page(form["page"])
    except EmptyPage:
        raise Http404(
            gettext("Your history has no page %(page)s.") % {"page": form["page"]}
        ) from None
    context = {
        "history": present_history(page, form["mode"], form["sort"], drills=drills),
        "drills": drills,
        "mode": form["mode"],
        "modes": MODES.values(),
    }
    return render(request, "games/history.html", context)
