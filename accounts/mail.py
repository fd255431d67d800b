"""Sends account mail, and tells the player whenever some did not go."""

import logging
from typing import Any, NamedTuple

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import limits
from accounts.languages import language_of_mail

logger = logging.getLogger(__name__)


class Site(NamedTuple):
    """What allauth's templates call `current_site`, which it would take from the Host header."""

    name: str
    domain: str


def link_to(name: str, *args: str) -> str:
    """A link for a mail. A site that sends mail always has TERCET_SITE_URL."""
    origin = settings.TERCET_SITE.origin if settings.TERCET_SITE else ""
    return origin + reverse(name, args=args)


def send(request: HttpRequest, template: str, email: str, context: dict[str, Any]) -> bool:
    """Write to `context["user"]` in their language. Says whether the mail server took it."""
    # Django would otherwise try a mail server on this machine, with no timeout.
    if not (settings.TERCET_MAIL and settings.TERCET_SITE):
        return False
    shared = {
        "current_site": Site(settings.TERCET_SITE_NAME, settings.TERCET_SITE.host),
        "email": email,
        "reset_url": link_to("account_reset_password"),
    }
    try:
        with translation.override(language_of_mail(request, context["user"])):
            get_adapter().render_mail(template, email, shared | context).send()
    except (OSError, ValueError) as error:
        logger.error("Could not send mail (%s). Check TERCET_EMAIL_URL.", error)
        failure = _("The email to %(email)s could not be sent. Try again later.")
        messages.error(request, failure % {"email": email})
        return False
    return True


def _send_sparingly(request: HttpRequest, name: str, email: str, context: dict[str, Any]) -> bool:
    """As `send`, with a limit, since anyone can type in someone else's email."""
    key = f"{name}:{email}"
    if not limits.take(mail=key):
        refusal = _("We sent no more email to %(email)s, as it has just had some. Wait 3 minutes.")
        messages.error(request, refusal % {"email": email})
        return False
    is_sent = send(request, f"account/email/{name}", email, context)
    if not is_sent:
        limits.give_back(mail=key)
    return is_sent


def send_confirmation(request: HttpRequest, address: EmailAddress, key: str) -> None:
    """Only the mail says whether another account has the email. The page reads the same."""
    context = {
        "user": address.user,
        "is_taken": not address.can_set_verified(),
        "activate_url": link_to("account_confirm_email", key),
    }
    if _send_sparingly(request, "confirm_address", address.email, context):
        messages.info(
            request, _("Confirmation email sent to %(email)s.") % {"email": address.email}
        )


def tell_old_email(request: HttpRequest, name: str, old: str, **context: Any) -> None:
    """`old` is from `emails.confirmed`, so that no stranger learns a player's real email."""
    if old:
        _send_sparingly(request, name, old, context)
