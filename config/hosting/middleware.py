"""The site's edge: what a request must be to come in, and what a reply states as it leaves."""

import logging
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.core.exceptions import BadRequest, DisallowedHost, SuspiciousOperation
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.http.multipartparser import MultiPartParserError
from django.utils.encoding import escape_uri_path
from django.utils.translation import gettext as _

from config.common.errors import bad_request, error_page
from config.common.requests import Handler

logger = logging.getLogger(__name__)

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)


def guard(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = _refusal(request) or _as_answer(request, get_response(request))
        # Django's debug pages have their styles inline.
        if not (settings.DEBUG and response.status_code >= 400):
            response["Content-Security-Policy"] = _POLICY
        return response

    return middleware


def _as_answer(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if "HTTP_HX_REQUEST" in request.META:
        # This lets a script tell our answer from a proxy's. It names the request, since a proxy
        # may redirect that to another of our pages.
        response["Tercet-Answers"] = f"{request.method} {escape_uri_path(request.path)}"
    if isinstance(response, HttpResponseNotAllowed):
        message = _("This address takes only %(methods)s requests.")
        response.content = error_page(
            request, 405, message % {"methods": response["Allow"]}
        ).content
        del response["Content-Length"]
    return response


def _refusal(request: HttpRequest) -> HttpResponse | None:
    """Turn away, with the reason, what no view should have to think about."""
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

    try:
        parameters = [*request.GET.lists(), *request.POST.lists()]
    except (BadRequest, MultiPartParserError, SuspiciousOperation) as error:
        return bad_request(request, error)
    # PostgreSQL cannot compare a string that holds a NUL, so one must never reach a query.
    session_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    texts = (request.path, session_key, *(name + "".join(values) for name, values in parameters))
    if "\0" in "".join(texts):
        return error_page(request, 400, _("The request holds a NUL character, which no value may."))
    for name, values in parameters:
        if not all(_is_well_formed(name, value) for value in values):
            message = _("The value of %(name)s is malformed.") % {"name": name[:40]}
            return error_page(request, 400, message)
    return None


def _is_well_formed(name: str, value: str) -> bool:
    """allauth passes on the next page's URL unchecked."""
    if name == REDIRECT_FIELD_NAME:
        try:
            urlsplit(value)
        except ValueError:
            return False
    return True
