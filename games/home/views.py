"""Home, the page of modes, and what a phone needs to install the site."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.players import current_player
from games.challenges.presenters.listing import present_news
from games.clubs.presenters.rounds import present_home_rounds
from games.home.presenters.page import present_home, present_modes

# The light theme's --paper in base.css. A manifest has no dark theme, but each page names its own.
PAPER = "#f3f0e8"


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context = {
        "home": present_home(player),
        "news": present_news(player),
        "rounds": present_home_rounds(player),
    }
    return render(request, "home/page.html", context)


@require_safe
@never_cache
@gzip_page
def modes(request: HttpRequest) -> HttpResponse:
    return render(request, "home/modes.html", {"families": present_modes(current_player(request))})


def _icon(name: str, size: int, purpose: str = "any") -> dict[str, str]:
    return {
        "src": static(f"games/icons/{name}.png"),
        "sizes": f"{size}x{size}",
        "type": "image/png",
        "purpose": purpose,
    }


@require_safe
@cache_control(private=True, max_age=3600)
def manifest(request: HttpRequest) -> JsonResponse:
    home = reverse("home")
    small_icon = _icon("192", 192)
    content = {
        "id": home,
        "name": settings.TERCET_SITE_NAME,
        "short_name": settings.TERCET_SITE_NAME,
        "description": gettext("Play the card game Set alone, against the clock, and get faster."),
        "lang": get_language(),
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "theme_color": PAPER,
        "background_color": PAPER,
        "icons": [small_icon, _icon("512", 512), _icon("maskable", 512, "maskable")],
        "shortcuts": [
            {"name": gettext("Daily"), "url": reverse("daily_page"), "icons": [small_icon]}
        ],
    }
    return JsonResponse(content, content_type="application/manifest+json")
