from typing import Any

from django import forms
from django.contrib.admin import forms as admin_forms
from django.contrib.auth.forms import AdminPasswordChangeForm, UserChangeForm
from django.core import signing
from django.core.exceptions import BadRequest, ValidationError
from django.http import QueryDict

from accounts.emails import signs_in_with
from accounts.models import USERNAME_TAKEN, User
from accounts.passwords import change_password, reset_password
from accounts.superusers import LAST_SUPERUSER, is_last_superuser

_SALT = "admin-player-form"


class SignedStateField(forms.CharField):
    widget = forms.HiddenInput

    def has_changed(self, initial: Any, data: Any) -> bool:
        return False


class PlayerForm(UserChangeForm[User]):
    """It saves only what the admin changed on the page, however long ago that was opened."""

    shown = SignedStateField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        stored = {
            name: field.prepare_value(self.initial[name])
            for name, field in self.fields.items()
            if name in self.initial and not field.disabled
        }
        self.initial["shown"] = signing.dumps(stored, salt=_SALT)
        if self.data.get("shown"):
            self.data = self._brought_up_to_date(stored)

    def _brought_up_to_date(self, stored: dict[str, Any]) -> QueryDict:
        """What was sent, with the stored value of each field that the admin left alone."""
        try:
            shown = signing.loads(self.data["shown"], salt=_SALT)
        except signing.BadSignature as error:
            raise BadRequest("This form has expired. Go back, reload and try again.") from error
        data = QueryDict(mutable=True)
        data.update(self.data)
        data["shown"] = self.initial["shown"]
        for name, value in stored.items():
            if name not in shown or not self.fields[name].has_changed(shown[name], self[name].data):
                data.setlist(name, [*map(str, value if isinstance(value, list) else [value])])
        return data

    def clean_username(self) -> str:
        # Left to the model, each of its two constraints on the name would report the clash.
        name: str = self.cleaned_data["username"]
        if User.objects.filter(username__iexact=name).exclude(pk=self.instance.pk).exists():
            raise ValidationError(USERNAME_TAKEN)
        return name

    def clean_email(self) -> str:
        email = User.objects.normalize_email(self.cleaned_data["email"])
        if email != self.instance.email and signs_in_with(email) not in (None, self.instance):
            raise ValidationError("Another player signs in with that address.")
        return email

    def clean(self) -> dict[str, Any] | None:
        for right in ("is_staff", "is_superuser"):
            if self.cleaned_data.get(right) is False and is_last_superuser(self.instance):
                self.add_error(right, LAST_SUPERUSER)
        return super().clean()


class PasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    user: User

    def clean(self) -> dict[str, Any] | None:
        if self.cleaned_data.get("usable_password") == "false" and is_last_superuser(self.user):
            self.add_error("usable_password", LAST_SUPERUSER)
        return super().clean()

    def save(self, commit: bool = True) -> User:
        is_usable = self.cleaned_data["set_usable_password"]
        reset_password(self.user, self.cleaned_data["password1"] if is_usable else None)
        return self.user


class OwnPasswordForm(admin_forms.AdminPasswordChangeForm):
    user: User

    def save(self, commit: bool = True) -> User:
        change_password(self.user, self.cleaned_data["new_password1"])
        return self.user
