from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse

from accounts import guest_cookie, handover
from accounts.languages import switch_to_language_of
from accounts.players import current_player
from config.common.requests import Handler

SIGNED_OUT = "tercet.signed_out"


def follow_player(get_response: Handler) -> Handler:
    """Answer as the browser's player: in their language, and with the cookies that name them."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # Every page and move needs the user, and Django's lazy one is slow at each use.
        request.user = auth.get_user(request)
        switch_to_language_of(request, current_player(request))
        response = get_response(request)
        # Django removes a cookie that it sees has no session. But signing in or changing a password
        # replaces the session, so a request that crossed one would remove the new cookie.
        if SIGNED_OUT not in request.META:
            request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        guest_cookie.send(request, response)
        handover.send(request, response)
        return response

    return middleware
