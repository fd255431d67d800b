"""The one way to write a date or a moment. `dates.js` fills in the same words in a browser."""

from datetime import date, datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext, pgettext_lazy

SHORT_MONTHS = (
    pgettext_lazy("short month", "Jan"),
    pgettext_lazy("short month", "Feb"),
    pgettext_lazy("short month", "Mar"),
    pgettext_lazy("short month", "Apr"),
    pgettext_lazy("short month", "May"),
    pgettext_lazy("short month", "Jun"),
    pgettext_lazy("short month", "Jul"),
    pgettext_lazy("short month", "Aug"),
    pgettext_lazy("short month", "Sep"),
    pgettext_lazy("short month", "Oct"),
    pgettext_lazy("short month", "Nov"),
    pgettext_lazy("short month", "Dec"),
)


def day_pattern() -> str:
    # Translators: Every date on the site, such as "5 Mar 2026". Order and punctuate it freely.
    return gettext("{day} {month} {year}")


def short_month(value: date) -> str:
    """For a chart's axis: Mar."""
    return str(SHORT_MONTHS[value.month - 1])


def month(value: date) -> str:
    """For a calendar's heading: March 2026."""
    return date_format(value, "YEAR_MONTH_FORMAT")


def day(value: date) -> str:
    """One of the site's days: 5 Mar 2026. A moment gives the day that it falls on."""
    if isinstance(value, datetime):
        value = timezone.localdate(value)
    return day_pattern().format(day=value.day, month=short_month(value), year=value.year)


def moment(value: datetime) -> SafeString:
    """A time that names the site's zone, until `dates.js` rewrites it in the viewer's own."""
    text = f"{day(value)}, {timezone.localtime(value):%H:%M %Z}"
    return format_html('<time datetime="{}" data-local>{}</time>', value.isoformat(), text)
