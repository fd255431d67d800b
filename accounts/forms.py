from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from allauth.account.utils import has_verified_email
from django import forms
from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts import emails
from accounts.returning import return_query

_LABELS = {
    "login": _("Username or email"),
    "oldpassword": _("Current password"),
    "password1": _("New password"),
    "password2": _("New password (again)"),
}
_PASSWORD_RULE = _("At least 8 characters, and not a common password.")


class PlainWordsForm(forms.Form):
    """The site's own labels in place of allauth's, with no placeholder to repeat each."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label = _LABELS.get(name, field.label)
            field.widget.attrs.pop("placeholder", None)
        if "password1" in self.fields:
            self.fields["password1"].help_text = _PASSWORD_RULE


class ChangePasswordForm(PlainWordsForm, allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    pass


class SetPasswordForm(PlainWordsForm, allauth_forms.SetPasswordForm):  # type: ignore[misc]
    pass


class ResetPasswordKeyForm(PlainWordsForm, allauth_forms.ResetPasswordKeyForm):  # type: ignore[misc]
    pass


class SignupForm(allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.order_fields(["username", "password1", "password2", "email"])
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)
        self.fields["username"].help_text = _(
            "Shown on the leaderboards. Letters, digits, _ or - only."
        )
        self.fields["password1"].help_text = _PASSWORD_RULE
        if settings.TERCET_MAIL:
            self.fields["email"].help_text = _(
                "Never shown. Once you confirm it, it lets you reset a forgotten password."
            )
        else:
            del self.fields["email"]


class LoginForm(PlainWordsForm, allauth_forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].widget.attrs["autocomplete"] = "username"
        if not settings.TERCET_MAIL:
            self.fields["login"].label = _("Username")
        # allauth's own link forgets the page that the visitor was going to.
        self.fields["password"].help_text = format_html(
            '<a href="{}">{}</a>',
            reverse("account_reset_password") + return_query(self.request),
            _("Forgot your password?"),
        )


class ResetPasswordForm(allauth_forms.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        email: str = super().clean_email()
        owner = emails.confirmed_by(email)
        self.users = [owner] if owner and owner.is_active else []
        return email


class ResetLinkForm(allauth_forms.UserTokenForm):  # type: ignore[misc]
    """A link works only for an account whose email is confirmed, whenever it was mailed."""

    def clean(self) -> dict[str, Any]:
        cleaned: dict[str, Any] = super().clean()
        if not emails.confirmed(self.reset_user):
            raise get_adapter().validation_error("invalid_password_reset")
        return cleaned


class ChangeEmailForm(allauth_forms.ReauthenticateForm):  # type: ignore[misc]
    email = allauth_forms.AddEmailForm.base_fields["email"]
    field_order = ("email", "password")

    def clean_email(self) -> str:
        adapter = get_adapter()
        email: str = adapter.clean_email(self.cleaned_data["email"].lower())
        if has_verified_email(self.user, email):
            raise adapter.validation_error("duplicate_email")
        return email
