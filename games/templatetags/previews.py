"""What a chat shows for a link to a page."""

from django import template
from django.templatetags.static import static

from config.common.addresses import public_url

register = template.Library()


@register.inclusion_tag("_preview.html", takes_context=True)
def preview(
    context: template.Context, *, title: str, description: str, picture: str
) -> dict[str, str]:
    """The tags that a chat reads. `picture` names a file in games/static/games/previews."""
    request = context["request"]
    return {
        "title": title,
        "description": description,
        "url": public_url(request, request.get_full_path()),
        "picture_url": public_url(request, static(f"games/previews/{picture}.png")),
    }
