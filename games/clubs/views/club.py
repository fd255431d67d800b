from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.clubs.models import Membership

from .access import for_members


@require_safe
@for_members
def club_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    return render(request, "clubs/club.html", {"membership": membership})
