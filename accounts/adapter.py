import logging
from typing import Any, ClassVar

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages: ClassVar[dict[str, str]] = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": "That username and password don't match.",
        "email_password_mismatch": "That email and password don't match.",
        "too_many_login_attempts": "Too many failed sign-ins. Try again in five minutes.",
    }

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except (OSError, ValueError) as error:
            logger.error("Could not send mail (%s). Check TERCET_EMAIL_URL.", error)
            messages.error(self.request, "The email could not be sent. Try again later.")
