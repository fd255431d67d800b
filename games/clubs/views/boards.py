from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from config.common.requests import HtmxRequest
from games import days
from games.clubs.models import Membership
from games.clubs.presenters.boards import present_club_board, present_leaders
from games.clubs.selectors.clubs import members_of
from games.clubs.selectors.leaders import club_board
from games.engine import MODES
from games.forms import LeaderboardForm, parse
from games.models import Period
from games.views.records import status_of_page

from .access import for_members


@require_safe
@vary_on_headers("HX-Request")
@for_members
def leaderboard(request: HtmxRequest, membership: Membership) -> HttpResponse:
    form, club = parse(LeaderboardForm, request.GET), membership.club
    chosen = club_board(club, form["mode"], Period(form["period"]), form["date"] or days.today())
    members = {member.player_id: member for member in members_of(club)}
    board = present_club_board(chosen, form["page"], membership, members)
    context: dict[str, object] = {"board": board, "modes": MODES.values()}
    if request.htmx:
        return render(request, "leaderboards/_board.html", context)
    context |= {"membership": membership, "leaders": present_leaders(membership, members)}
    return render(
        request, "clubs/boards.html", context, status=status_of_page(request, board.paging)
    )
