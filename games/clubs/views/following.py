"""For organisers: the page about one member."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from games.challenges.forms import PageForm
from games.clubs.models import Membership
from games.clubs.presenters.member_page import present_member
from games.forms import parse

from .access import for_members


@require_safe
@for_members
def member_page(request: HttpRequest, membership: Membership, member_id: int) -> HttpResponse:
    """Anyone else cannot tell the member from one who does not exist."""
    member = membership.club.memberships.active().filter(pk=member_id).first()
    if member is None or not membership.is_organiser:
        raise Http404(gettext("This club has no such member, or you are not its organiser."))
    page = present_member(member, parse(PageForm, request.GET)["page"])
    return render(request, "clubs/member.html", {"membership": membership, "page": page})
