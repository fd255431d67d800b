from django.conf import settings
from django.contrib.sessions import middleware
from django.http import HttpRequest, HttpResponse

from accounts import guest_cookie, handover

SIGNED_OUT = "tercet.signed_out"


class SessionMiddleware(middleware.SessionMiddleware):
    """Also sends Tercet's own cookies, and removes the session's cookie only at sign-out."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        # Django removes a cookie whose session is gone. But signing in or changing a password
        # replaces the session, so a request that crossed one would remove the new cookie.
        if request.session.is_empty() and SIGNED_OUT not in request.META:
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        guest_cookie.send(request, response)
        handover.send(request, response)
        return response
