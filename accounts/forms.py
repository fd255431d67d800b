from typing import Any

from allauth.account import forms as allauth_forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _


class SignupForm(allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.order_fields(["username", "password1", "password2", "email"])
        self.fields["username"].help_text = _(
            "Shown on the leaderboards. Letters, digits, _ or - only."
        )
        self.fields["password1"].help_text = _("At least 8 characters, and not a common password.")
        self.fields["email"].help_text = (
            _("Never shown. It lets you reset a forgotten password.")
            if settings.TERCET_MAIL
            else _("Never shown. You can sign in with it.")
        )
