import logging
from typing import Any, ClassVar

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import USERNAME_TAKEN

logger = logging.getLogger(__name__)

_MAIL_SENT = "tercet.mail_sent"
_SENT_MESSAGE = "account/messages/email_confirmation_sent.txt"
_EMAIL_LENGTH = 254


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages: ClassVar[dict[str, StrOrPromise]] = DefaultAccountAdapter.error_messages | {
        "username_taken": USERNAME_TAKEN,
        "username_password_mismatch": _("That username and password don't match."),
        "email_password_mismatch": _("That email and password don't match."),
        "too_many_login_attempts": _("Too many failed sign-ins. Try again in five minutes."),
    }

    def clean_email(self, email: str) -> str:
        # allauth's forms accept a longer address than fits, and sign-up then drops it unannounced.
        MaxLengthValidator(_EMAIL_LENGTH)(email)
        return email

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        # Django would otherwise try a mail server on this machine, with no timeout.
        if not settings.TERCET_MAIL:
            return
        try:
            super().send_mail(template_prefix, email, context)
        except (OSError, ValueError) as error:
            logger.error("Could not send mail (%s). Check TERCET_EMAIL_URL.", error)
            messages.error(self.request, _("The email could not be sent. Try again later."))
        else:
            self.request.META[_MAIL_SENT] = True

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        if message_template != _SENT_MESSAGE or _MAIL_SENT in request.META:
            super().add_message(request, level, message_template, *args, **kwargs)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        # allauth's key includes the Host header, so each port named there would get its own count.
        return credentials.get("email", credentials.get("username", "")).lower()
