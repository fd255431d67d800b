import codecs
import csv

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from games.clubs.forms.progress import ProgressForm
from games.clubs.models import Membership
from games.clubs.presenters.progress import delimiter, export_rows, file_name, present_progress
from games.clubs.presenters.stuck import present_stuck
from games.forms import parse

from .access import for_organisers


@require_safe
@for_organisers
def progress_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    progress = present_progress(membership.club, parse(ProgressForm, request.GET)["sort"])
    stuck = present_stuck(membership.club)
    context = {"membership": membership, "progress": progress, "stuck": stuck}
    return render(request, "clubs/progress.html", context)


@require_safe
@for_organisers
def progress_csv(request: HttpRequest, membership: Membership) -> HttpResponse:
    club, sort = membership.club, parse(ProgressForm, request.GET)["sort"]
    # Without the byte order mark, Excel garbles every name that is not ASCII.
    response = HttpResponse(
        codecs.BOM_UTF8,
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, file_name(club))},
    )
    csv.writer(response, delimiter=delimiter()).writerows(export_rows(club, sort))
    return response
