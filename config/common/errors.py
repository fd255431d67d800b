"""Error pages in the site's look, and the faults that need none."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from django.contrib.sessions.exceptions import SessionInterrupted
from django.core.exceptions import BadRequest
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from config.common.requests import HtmxRequest

logger = logging.getLogger(__name__)

RETRY_AFTER_S = 2

_TITLES = {
    400: gettext_lazy("That request doesn't work"),
    403: gettext_lazy("Not allowed"),
    404: gettext_lazy("Nothing here"),
    405: gettext_lazy("That request doesn't work"),
    409: gettext_lazy("That no longer works"),
    413: gettext_lazy("That request is too large"),
    429: gettext_lazy("Too many, too fast"),
    500: gettext_lazy("Something went wrong"),
    503: gettext_lazy("Back in a moment"),
}


def error_page(
    request: HttpRequest, status: int, message: str, *, personal: bool = False
) -> HttpResponse:
    """The message as a page, or as bare text for a script to show.

    Only a `personal` page has the viewer's name and theme, which take a session and a database.
    """
    if cast(HtmxRequest, request).htmx:
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    context = {"title": _TITLES[status], "message": message}
    page = render_to_string("error.html", context, request if personal else None)
    return HttpResponse(page, status=status)


def _reason(exception: Exception, default: str) -> str:
    reason = exception.args[0] if exception.args else None
    return str(reason) if isinstance(reason, str | Promise) else default


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django reports a session that it could not save as a bad request, whatever the cause.
    if isinstance(exception, SessionInterrupted) and _is_database_fault(exception):
        return _unavailable(request)
    message = _("The request is malformed, or has too many fields.")
    if isinstance(exception, BadRequest):
        message = _reason(exception, message)
    return error_page(request, 400, message, personal=hasattr(request, "user"))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _reason(exception, _("Your account does not have permission for that."))
    return error_page(request, 403, message, personal=True)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _reason(exception, _("There is no page at this address."))
    return error_page(request, 404, message, personal=True)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("This form has expired, or cookies are blocked. Go back, reload and try again.")
    response = error_page(request, 403, message, personal=True)
    # Loading the page again sets a new cookie, or leads to the sign-in page.
    response.headers["HX-Refresh"] = "true"
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    if _is_database_fault(sys.exception()):
        return _unavailable(request)
    return error_page(request, 500, _("The fault is ours, and it is in the server's log."))


@contextmanager
def optional_write(job: str) -> Iterator[None]:
    """For a write that a page can do without, so that it can still be read on a full disk."""
    try:
        yield
    except (OperationalError, InterfaceError) as error:
        logger.error("Could not %s: %s", job, str(error).partition("\n")[0])


def _is_database_fault(error: BaseException | None) -> bool:
    """Whether the database failed, even if another error then took that one's place."""
    if error is None:
        return False
    is_fault = isinstance(error, OperationalError | InterfaceError)
    return is_fault or _is_database_fault(error.__context__)


def _unavailable(request: HttpRequest) -> HttpResponse:
    message = _("The database is busy or out of reach. Nothing was lost; try again in a moment.")
    response = error_page(request, 503, message)
    response.headers["Retry-After"] = str(RETRY_AFTER_S)
    return response
