from django import template
from django.template import Context

from games.presenters.navigation import Navigation, present_navigation

register = template.Library()


@register.simple_tag(takes_context=True)
def site_navigation(context: Context) -> Navigation:
    # The page for a server error is drawn with no request, and a 404 may have matched no route.
    request = context.get("request")
    if request is None or request.resolver_match is None:
        return present_navigation(path="", route="")
    return present_navigation(request.path, request.resolver_match.url_name)
