"""Dates in templates, in the page's language."""

from django import template
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from games import days
from games.presenters import dates

register = template.Library()

register.filter(dates.day)
register.filter(dates.moment)
register.filter(dates.month)


@register.simple_tag
def date_words() -> SafeString:
    """The attributes from which `dates.js` writes a date just as the server does."""
    months = "|".join(map(str, dates.SHORT_MONTHS))
    return format_html('data-day-pattern="{}" data-months="{}"', dates.day_pattern(), months)


@register.simple_tag
def zone_note() -> SafeString:
    """Name the zone of the site's days and weeks. `dates.js` hides it from those who share it."""
    now = timezone.localtime()
    # Translators: The zone is a name such as "UTC" or "Europe/Paris".
    sentence = gettext("A new day starts here at midnight, %(zone)s time.")
    return format_html(
        '<p class="help" data-site-offset="{}">{}</p>',
        f"{now:%z}",
        sentence % {"zone": timezone.get_current_timezone_name().replace("_", " ")},
    )


@register.simple_tag
def follow_midnight() -> SafeString:
    """Mark a page that depends on the date, so that `midnight.js` loads it again on a new day."""
    return format_html('<span hidden data-midnight="{}"></span>', days.seconds_to_midnight())
