from datetime import timedelta

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.players import current_player
from config.common.errors import error_page
from games.learning.place import examples_seen, place_of

from .download import document


@require_safe
@never_cache
def privacy_page(request: HttpRequest) -> HttpResponse:
    context = {
        "signups": settings.TERCET_SIGNUPS,
        "session_days": timedelta(seconds=settings.SESSION_COOKIE_AGE).days,
        "counts_tries": settings.TERCET_RATE_LIMITS,
        "count_minutes": max(limit.minutes for limit in limits.LIMITS.values()),
        "is_one_file": connection.vendor == "sqlite",
        "daily_backups": settings.TERCET_DAILY_BACKUPS,
    }
    return render(request, "privacy/page.html", context)


@require_safe
@never_cache
@gzip_page
def my_data(request: HttpRequest) -> HttpResponseBase:
    player = current_player(request)
    if player is None:
        return redirect_to_login(request.path)
    if not limits.take(download=str(player.pk)):
        message = gettext("You have just downloaded your data. Try again in a few minutes.")
        return error_page(request, 429, message, personal=True)
    this_browser = {"course": place_of(request), "examples_seen": examples_seen(request)}
    return StreamingHttpResponse(
        document(player, this_browser),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="my-data.json"'},
    )


@require_safe
@cache_control(public=True, max_age=24 * 60 * 60)
def robots(request: HttpRequest) -> HttpResponse:
    rules = render_to_string("privacy/robots.txt")
    return HttpResponse(rules, content_type="text/plain; charset=utf-8")
