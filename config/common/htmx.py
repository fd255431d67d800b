from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    """The type of every request, once django-htmx's middleware has seen it."""

    htmx: HtmxDetails
