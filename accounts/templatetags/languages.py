from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def languages_in_themselves() -> list[tuple[str, str]]:
    """Each code and name. Django's `get_available_languages` would translate the names."""
    return list(settings.LANGUAGES)
