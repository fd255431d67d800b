"""How a club is doing: its boards, and for organisers its progress."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from config.common.requests import HtmxRequest
from games import days
from games.clubs.forms import ProgressForm
from games.clubs.models import Membership
from games.clubs.presenters.boards import present_club_board, present_leaders
from games.clubs.presenters.progress import (
    export_rows,
    present_progress,
    present_table,
)
from games.clubs.presenters.stuck import present_stuck
from games.clubs.selectors.leaders import club_board, mode_played_by
from games.engine import MODES
from games.forms import LeaderboardForm, parse
from games.models import Period, RankedBy
from games.views.records import status_of_page

from .access import for_members, for_organisers
from .rounds import if_changed
from .spreadsheets import spreadsheet


@require_safe
@vary_on_headers("HX-Request")
@for_members
def leaderboard(request: HtmxRequest, membership: Membership) -> HttpResponse:
    form, club = parse(LeaderboardForm, request.GET), membership.club
    mode = form["mode"] if request.GET.get("mode") else mode_played_by(club) or form["mode"]
    chosen = club_board(club, mode, Period(form["period"]), form["date"] or days.today())
    board = present_club_board(chosen.by(RankedBy(form["by"])), form["page"], membership)
    context: dict[str, object] = {"board": board, "modes": MODES.values()}
    if request.htmx:
        return render(request, "leaderboards/_board.html", context)
    context |= {"membership": membership, "leaders": present_leaders(membership)}
    return render(
        request, "clubs/boards.html", context, status=status_of_page(request, board.paging)
    )


@require_safe
@for_organisers
def progress_page(request: HtmxRequest, membership: Membership) -> HttpResponse:
    form = parse(ProgressForm, request.GET)
    if request.htmx:
        return if_changed(request, present_table(membership.club, form["sort"], form["page"]))
    progress = present_progress(membership.club, form["sort"], form["page"])
    stuck = present_stuck(membership.club)
    context = {"membership": membership, "progress": progress, "stuck": stuck}
    return render(request, "clubs/progress.html", context)


@require_safe
@for_organisers
def progress_csv(request: HttpRequest, membership: Membership) -> HttpResponse:
    club, sort = membership.club, parse(ProgressForm, request.GET)["sort"]
    return spreadsheet(club, "progress", export_rows(club, sort))
