from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from accounts.models import User
from accounts.players import current_player
from games import days
from games.engine import MODES
from games.forms import FIRST_DAILY, LeaderboardForm, parse
from games.models import Period
from games.selectors.history import recent_results
from games.selectors.leaderboards import Leaderboard, has_held_game, profile_rows
from games.services.lifecycle import settle_overdue

RECENT_ON_A_PROFILE = 10


@require_safe
@never_cache
@vary_on_headers("HX-Request")
def leaderboards(request: HttpRequest) -> HttpResponse:
    form = parse(LeaderboardForm, request.GET)
    settle_overdue()
    today = days.today()
    board = Leaderboard.of(form["mode"], Period(form["period"]), form["date"] or today)
    standings, has_next = board.page(form["page"])
    if not standings and form["page"] > 1:
        raise Http404(f"This leaderboard has no page {form['page']}.")

    player = current_player(request)
    own = board.standing_of(player.pk) if player else None
    context = form | {
        "modes": MODES.values(),
        "periods": Period.choices,
        "board": board,
        "standings": standings,
        "has_next": has_next,
        "own": own,
        "own_is_elsewhere": own and own not in standings,
        "is_held": player and has_held_game(player, board),
        "earlier": board.starts_on > FIRST_DAILY and board.starts_on - days.DAY,
        "later": board.starts_on < today and board.starts_on + days.DAY,
        "is_past": board.mode.is_daily and board.starts_on < today,
        "first_daily": FIRST_DAILY,
        "today": today,
    }
    name = "_board.html" if request.headers.get("HX-Request") else "page.html"
    return render(request, f"leaderboards/{name}", context)


@require_safe
@never_cache
def profile(request: HttpRequest, name: str) -> HttpResponse:
    try:
        player = User.objects.get_by_natural_key(name)
    except User.DoesNotExist:
        player = None
    if player is None or not (player.is_listed or player == request.user):
        raise Http404("There is no such player, or their profile is private.")
    settle_overdue()
    context = {
        "player": player,
        "rows": profile_rows(player),
        "games": recent_results(player, RECENT_ON_A_PROFILE),
    }
    return render(request, "leaderboards/profile.html", context)
