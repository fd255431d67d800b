"""What a chat shows for a link to a page."""

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.templatetags.static import static

register = template.Library()


def _absolute(request: HttpRequest, path: str) -> str:
    site = settings.TERCET_SITE
    return f"{site.origin}{path}" if site else request.build_absolute_uri(path)


@register.inclusion_tag("_preview.html", takes_context=True)
def preview(
    context: template.Context, *, title: str, description: str, picture: str
) -> dict[str, str]:
    """The tags that a chat reads. `picture` names a file in games/static/games/previews."""
    request = context["request"]
    return {
        "title": title,
        "description": description,
        "url": _absolute(request, request.get_full_path()),
        "picture_url": _absolute(request, static(f"games/previews/{picture}.png")),
    }
