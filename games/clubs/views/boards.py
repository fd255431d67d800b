from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from config.common.htmx import HtmxRequest
from games import days
from games.clubs.models import Membership
from games.clubs.presenters.boards import present_club_board
from games.clubs.presenters.leaders import present_leaders
from games.clubs.selectors.boards import club_board
from games.clubs.selectors.members import members_of
from games.forms import LeaderboardForm, parse
from games.models import Period
from games.views.leaderboards import board_context

from .access import for_members


@require_safe
@vary_on_headers("HX-Request")
@for_members
def leaderboard(request: HtmxRequest, membership: Membership) -> HttpResponse:
    form, club = parse(LeaderboardForm, request.GET), membership.club
    chosen = club_board(club, form["mode"], Period(form["period"]), form["date"] or days.today())
    members = {member.player_id: member for member in members_of(club)}
    context = board_context(present_club_board(chosen, form["page"], membership, members))
    if request.htmx:
        return render(request, "leaderboards/_board.html", context)
    context |= {"membership": membership, "leaders": present_leaders(membership, members)}
    return render(request, "clubs/boards.html", context)
