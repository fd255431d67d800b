"""Requests that are turned away before they reach a view."""

import logging
import re
from itertools import chain
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.utils.translation import gettext as _

from config.common.errors import error_page
from config.hosting.middleware import Handler

logger = logging.getLogger(__name__)

# A date filter's bound must have a year and an offset that both databases can take.
_BOUND = r"[12]\d{3}-\d\d-\d\d( \d\d:\d\d:\d\d([+-](0\d|1[0-4]):\d\d)?)?"
# A pattern is looked up by the parameter's name, or by the last part of a filter's name.
_ADMIN_PARAMETERS = {
    **dict.fromkeys(("_selected_action", "groups", "permissions", "user_permissions"), r"\d{1,18}"),
    "_to_field": "id",
    "gte": _BOUND,
    "lt": _BOUND,
}


def screen_request(get_response: Handler) -> Handler:
    """Turn away, with the reason, what no view should have to think about."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = _refusal(request) or get_response(request)
        if isinstance(response, HttpResponseNotAllowed):
            message = _("This address takes only %(methods)s requests.") % {
                "methods": response["Allow"]
            }
            response.content = error_page(request, 405, message).content
            del response["Content-Length"]
        return response

    return middleware


def _refusal(request: HttpRequest) -> HttpResponse | None:
    try:
        request.get_host()
    except DisallowedHost:
        logger.warning(
            "Refused a request for the host %r. To serve that name, set TERCET_SITE_URL.",
            request.headers.get("Host", "")[:100],
        )
        return error_page(request, 400, _("This site is not set up to answer to that address."))

    length, limit = request.META.get("CONTENT_LENGTH") or "0", settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if not length.isdecimal():
        return error_page(request, 400, _("The request's Content-Length is not a number."))
    if len(length) > 18 or int(length) > limit:
        message = _("A request can be %(size)d KB at most.") % {"size": limit // 1024}
        return error_page(request, 413, message)

    parameters = [
        (name, value)
        for source in (request.GET, request.POST)
        for name, values in source.lists()
        for value in values
    ]
    # PostgreSQL cannot compare a string that holds a NUL, so one must never reach a query.
    session_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    if any("\0" in text for text in (request.path, session_key, *chain(*parameters))):
        return error_page(request, 400, _("The request holds a NUL character, which no value may."))
    for name, value in parameters:
        if not _is_well_formed(name, value):
            message = _("The value of %(name)s is malformed.") % {"name": name[:40]}
            return error_page(request, 400, message)
    return None


def _is_well_formed(name: str, value: str) -> bool:
    """Judge the parameters that allauth and the admin pass on unchecked."""
    if name == REDIRECT_FIELD_NAME:
        try:
            urlsplit(value)
        except ValueError:
            return False
    pattern = _ADMIN_PARAMETERS.get(name.rpartition("__")[2])
    return pattern is None or re.fullmatch(pattern, value, re.ASCII) is not None
