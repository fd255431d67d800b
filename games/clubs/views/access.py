"""Who may open a club's pages. Each of its views takes the viewer's membership from here."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate
from uuid import UUID

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from config.common.requests import HtmxRequest
from games.clubs.models import Membership
from games.clubs.selectors.clubs import find_membership
from games.views.starting import answers_refusals

ClubView = Callable[Concatenate[HtmxRequest, Membership, ...], HttpResponse]
View = Callable[..., HttpResponse]

# A GET shows the form or the question, and a POST acts.
page_with_form = require_http_methods(["GET", "HEAD", "POST"])


def for_members(view: ClubView) -> View:
    """An outsider cannot tell the club from one that does not exist."""

    @never_cache
    @answers_refusals
    @wraps(view)
    def guarded(request: HtmxRequest, /, club_id: UUID, **route: Any) -> HttpResponse:
        if request.user.pk is None:
            return _sign_in_first(request, club_id)
        membership = find_membership(club_id, request.user.pk)
        if membership is None:
            raise Http404(gettext("There is no such club, or you are not in it."))
        return view(request, membership, **route)

    return guarded


def for_organisers(view: ClubView) -> View:
    @wraps(view)
    def guarded(request: HtmxRequest, membership: Membership, /, **route: Any) -> HttpResponse:
        if not membership.is_organiser:
            raise PermissionDenied(gettext("Only the club's organisers can do that."))
        return view(request, membership, **route)

    return for_members(guarded)


def _sign_in_first(request: HtmxRequest, club_id: UUID) -> HttpResponse:
    is_page = request.method == "GET" and not request.htmx
    then = request.get_full_path() if is_page else reverse("club", args=[club_id])
    response = redirect_to_login(then)
    # htmx would follow a plain redirect and swap the sign-in page into this one.
    return HttpResponseClientRedirect(response.url) if request.htmx else response
