"""The site's routes and error pages, with some more routes that fail."""

from django.db import OperationalError
from django.http import Http404, HttpResponse
from django.urls import path
from django.utils.translation import gettext_lazy

from config.common.requests import mark_as_move
from config.urls import handler400, handler404, handler500  # noqa: F401
from config.urls import urlpatterns as site_patterns


# No query comes before a move, so any that a test counts is the error page's own.
@mark_as_move
def fail(request, kind, reason="an inner detail"):
    raise kind(reason)


def change_session(request):
    request.session["changed"] = True
    return HttpResponse()


urlpatterns = [
    *site_patterns,
    path("change-session/", change_session),
    path("crash/", fail, {"kind": KeyError}),
    path("database-down/", fail, {"kind": OperationalError}),
    path("gone/", fail, {"kind": Http404, "reason": gettext_lazy("That game is gone.")}),
]
