"""A club's standings over a range of days."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.challenges.forms import PageForm
from games.clubs.models import Membership
from games.clubs.presenters.standings import export_rows, present_grid
from games.forms import DaysForm, parse

from .access import for_members
from .spreadsheets import spreadsheet


@require_safe
@for_members
def standings_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    form, number = DaysForm(request.GET), parse(PageForm, request.GET)["page"]
    grid = present_grid(membership, form.days(), number) if form.is_valid() else None
    context = {"membership": membership, "form": form, "grid": grid}
    return render(request, "clubs/standings.html", context, status=200 if grid else 400)


@require_safe
@for_members
def standings_csv(request: HttpRequest, membership: Membership) -> HttpResponse:
    form = DaysForm(request.GET)
    if not form.is_valid():
        raise BadRequest(" ".join(f"{name}: {errors[0]}" for name, errors in form.errors.items()))
    return spreadsheet(membership.club, "standings", export_rows(membership, form.days()))
