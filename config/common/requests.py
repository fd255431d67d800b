"""What the server and the views tell each other about a request."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, TypeAlias, TypeVar

from django.http import HttpRequest, HttpResponse
from django_htmx.middleware import HtmxDetails

Handler: TypeAlias = Callable[[HttpRequest], HttpResponse]
View = TypeVar("View", bound=Callable[..., Any])

ARRIVED_AT = "tercet.arrived_at"


class HtmxRequest(HttpRequest):
    """The type of every request, once django-htmx's middleware has seen it."""

    htmx: HtmxDetails


def arrival_of(request: HttpRequest) -> datetime:
    """The time that a claim is judged by."""
    moment: datetime = request.META[ARRIVED_AT]
    return moment


def mark_as_move(view: View) -> View:
    """A player waits for this view while their clock runs, so it does no work for others."""
    vars(view)["is_move"] = True
    return view


def is_move(view: Callable[..., Any]) -> bool:
    return hasattr(view, "is_move")
