from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext

from config.common.addresses import is_local, public_url


class Advice(NamedTuple):
    sentence: str
    to_type: str = ""


def address_advice(request: HttpRequest) -> Advice | None:
    """How to let other devices reach the site, unless they can already."""
    if not is_local(public_url(request, "/")):
        return None
    if settings.TERCET_SITE:
        return Advice(
            gettext("Set TERCET_SITE_URL to an address that they can open, and start Tercet again.")
        )
    if settings.TERCET_NETWORK_FAMILY:
        return Advice(gettext("Connect this computer to their network, then open this page again."))
    return Advice(
        gettext("Stop Tercet, and start it again with a command that ends like this:"),
        "serve --host 0.0.0.0",
    )
