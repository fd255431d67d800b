"""Limits on how fast games, challenges and rounds are made. The rows are their own count."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from games.errors import LimitReached


def check_pace(made: QuerySet[Any], most: int, period: timedelta, message: str) -> None:
    """Refuse one more if `most` were made in the period. Call it under their owner's lock."""
    recent = made.filter(created_at__gt=timezone.now() - period)
    if settings.TERCET_RATE_LIMITS and recent.count() >= most:
        raise LimitReached(message % {"count": most})
