from typing import Any, ClassVar

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.core import context as allauth_context
from django.conf import settings
from django.contrib import messages
from django.core.validators import MaxLengthValidator
from django.db import DatabaseError
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import emails, limits, mail, passwords, returning, signups
from accounts.locks import AccountChanged, unchanged
from accounts.models import USERNAME_TAKEN, User
from accounts.players import browser_guest
from accounts.preferences.services import copy_preferences

_EMAIL_LENGTH = 254
_CONFIRMING = "/accounts/confirm-email/"


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages: ClassVar[dict[str, StrOrPromise]] = DefaultAccountAdapter.error_messages | {
        "username_taken": USERNAME_TAKEN,
        "username_password_mismatch": _("That username and password don't match."),
        "email_password_mismatch": _("That email and password don't match."),
        "too_many_login_attempts": _("Too many failed sign-ins. Try again in five minutes."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return signups.may_sign_up(request)

    def clean_email(self, email: str) -> str:
        # allauth's forms accept a longer email than fits, and sign-up then drops it unannounced.
        MaxLengthValidator(_EMAIL_LENGTH)(email)
        return email

    def is_safe_url(self, url: str) -> bool:
        return returning.may_return_to(allauth_context.request, url)

    def save_user(self, request: HttpRequest, user: User, form: BaseForm) -> User:
        super().save_user(request, user, form, commit=False)
        if guest := browser_guest(request):
            copy_preferences(guest, user)
        user.save()
        return user

    def authenticate(self, request: HttpRequest, **credentials: Any) -> User | None:
        login = emails.login_in(credentials).lower()
        named = emails.account_for(login)
        counted = {
            # The stored password is part of the name, so that a new one lifts the lock.
            "wrong_password_for_name": f"{login}:{named.password if named else ''}",
            "wrong_password_from_network": limits.network_of(request),
        }
        # The try is counted first, or many guesses at once would all be let through.
        if not limits.take(**counted):
            raise self.validation_error("too_many_login_attempts")
        user: User | None = super().authenticate(request, **credentials)
        if user:
            limits.give_back(**counted)
        return user

    def login(self, request: HttpRequest, user: User) -> None:
        try:
            super().login(request, user)
        except DatabaseError:
            # Django fails to note the time of the sign-in if the account was deleted just now.
            if User.objects.filter(pk=user.pk).exists():
                raise
            raise AccountChanged from None

    def post_login(self, request: HttpRequest, user: User, **kwargs: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **kwargs)
        # Someone who has just signed up, or is on the way to confirm, needs no reminder.
        knows = kwargs["signup"] or response.get("Location", "").startswith(_CONFIRMING)
        if settings.TERCET_MAIL and not knows and (email := emails.unconfirmed(user)):
            note = gettext(
                "Your email {email} is not confirmed, so it cannot reset your password. "
                '<a href="{url}">Confirm it or change it</a>.'
            )
            messages.info(request, format_html(note, email=email, url=reverse("account_email")))
        return response

    def set_password(self, user: User, password: str) -> None:
        passwords.change_password(user, password)

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        with unchanged(email_address.user) as user:
            # allauth saves the email whole, which would bring back one that a reset has dropped.
            address = EmailAddress.objects.filter(pk=email_address.pk, verified=False).first()
            if address is None:
                raise Http404
            old = emails.confirmed(user)
            if not super().confirm_email(request, address):
                return False
        mail.tell_old_email(request, "address_changed", old, user=user, new=address.email)
        return True

    def format_email_subject(self, subject: str) -> str:
        return f"[{settings.TERCET_SITE_NAME}] {subject}"

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        mail.send(self.request, template_prefix, email, context)

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: EmailConfirmationHMAC, signup: bool
    ) -> None:
        mail.send_confirmation(request, emailconfirmation.email_address, emailconfirmation.key)

    def get_reset_password_from_key_url(self, key: str) -> str:
        link = mail.link_to("account_reset_password_from_key", *key.split("-", 1))
        return link + returning.return_query(self.request)
