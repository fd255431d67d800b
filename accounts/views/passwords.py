"""Changing a password, and resetting one from a mailed link."""

from typing import Any, cast

from allauth.account import views as allauth_views
from allauth.account.adapter import get_adapter
from django.contrib import messages
from django.contrib.auth import HASH_SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.generic import FormView

from accounts import repeats
from accounts.locks import AccountChanged
from accounts.models import User
from accounts.returning import return_query


class RepeatableMixin(FormView[Any]):
    """Succeeds when sent again, though the first time used up the old password or the link."""

    is_saved = False

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # The first request may finish at any point during this one, so look for it afterwards.
        try:
            response = cast(HttpResponse, super().dispatch(request, *args, **kwargs))
        except AccountChanged:
            if user := repeats.account_with_new_password(request):
                return self.succeed_again(user)
            raise
        if not self.is_saved and (user := repeats.account_with_new_password(request)):
            return self.succeed_again(user)
        return response

    def form_valid(self, form: Any) -> HttpResponse:
        repeats.remember(self.request, form.user)
        response = super().form_valid(form)
        self.is_saved = True
        return response

    def succeed_again(self, user: User) -> HttpResponse:
        template = "account/messages/password_changed.txt"
        get_adapter().add_message(self.request, messages.SUCCESS, template)
        return redirect(self.get_success_url())


class PasswordChangeView(RepeatableMixin, allauth_views.PasswordChangeView):  # type: ignore[misc]
    def succeed_again(self, user: User) -> HttpResponse:
        # The session that goes with the new password may have been in the reply that was dropped.
        if self.request.session.get(HASH_SESSION_KEY) != user.get_session_auth_hash():
            get_adapter().login(self.request, user)
        return super().succeed_again(user)


class KeepsDestinationMixin(FormView[Any]):
    """allauth would go straight to `next`, where nobody is signed in yet. So hand it on."""

    def get_success_url(self) -> str:
        return f"{self.success_url}{return_query(self.request)}"


class PasswordResetView(KeepsDestinationMixin, allauth_views.PasswordResetView):  # type: ignore[misc]
    pass


class PasswordResetFromKeyView(
    KeepsDestinationMixin,
    RepeatableMixin,
    allauth_views.PasswordResetFromKeyView,  # type: ignore[misc]
):
    def logout(self) -> None:
        """allauth would sign out a player who opens another account's link. They stay signed in."""
