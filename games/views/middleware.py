"""Lets a page's scripts tell Tercet's answers from those of a proxy on the way."""

from collections.abc import Callable

from config.common.requests import HtmxRequest
from django.http import HttpResponse
from django.utils.encoding import escape_uri_path

Handler = Callable[[HtmxRequest], HttpResponse]


def mark_answers(get_response: Handler) -> Handler:
    """The mark names the request, since a proxy may redirect it to another of Tercet's pages."""

    def middleware(request: HtmxRequest) -> HttpResponse:
        response = get_response(request)
        if request.htmx:
            response["Tercet-Answers"] = f"{request.method} {escape_uri_path(request.path)}"
        return response

    return middleware
