from django import template

from games.models import Game

register = template.Library()


@register.simple_tag
def held_count() -> int:
    return Game.objects.awaiting_review().count()
