from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games import days

register = template.Library()


@register.simple_tag
def follow_midnight() -> SafeString:
    """Mark a page that depends on the date, so that `midnight.js` loads it again on a new day."""
    return format_html('<span hidden data-midnight="{}"></span>', days.seconds_to_midnight())
