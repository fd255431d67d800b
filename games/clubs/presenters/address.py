from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext

from config.common.addresses import is_local, public_url


def address_advice(request: HttpRequest) -> str:
    """How to let other devices reach the site, or nothing if they can already."""
    if not is_local(public_url(request, "/")):
        return ""
    if settings.TERCET_SITE:
        return gettext(
            "Set TERCET_SITE_URL to an address that they can open, and start Tercet again."
        )
    if settings.TERCET_NETWORK_FAMILY:
        return gettext("Connect this computer to their network, then load this page again.")
    return gettext("Stop Tercet, and start it again with: %(command)s") % {
        "command": "tercet serve --host 0.0.0.0"
    }
