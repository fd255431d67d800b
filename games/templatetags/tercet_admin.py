from django import template
from django.db import connection

from config.common import daily_backups
from games.models import Game

register = template.Library()


@register.simple_tag
def held_count() -> int:
    return Game.objects.awaiting_review().count()


@register.inclusion_tag("admin/_last_backup.html")
def last_backup() -> dict[str, object]:
    return {"is_sqlite": connection.vendor == "sqlite", "backup": daily_backups.latest()}
