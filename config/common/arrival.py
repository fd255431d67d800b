"""When a request arrived, which is the time that a claim is judged by."""

from datetime import datetime

from django.http import HttpRequest

ARRIVED_AT = "tercet.arrived_at"


def arrival_of(request: HttpRequest) -> datetime:
    moment: datetime = request.META[ARRIVED_AT]
    return moment
