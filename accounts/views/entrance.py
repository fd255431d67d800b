"""Signing up and signing in."""

from collections.abc import Callable
from functools import wraps
from typing import cast

from allauth.account import views as allauth_views
from allauth.account.utils import perform_login
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from accounts import repeats, signups
from accounts.forms import SignupForm
from accounts.models import USERNAME_TAKEN


def csrf_unless_signed_in(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a view that only redirects those who are signed in.

    Signing in changes the CSRF token, so a second click on the same form would get a 403.
    """
    protected = csrf_protect(view)

    @wraps(view)
    def choose(request: HttpRequest) -> HttpResponse:
        return view(request) if request.user.is_authenticated else protected(request)

    return csrf_exempt(choose)


class SignupView(allauth_views.SignupView):  # type: ignore[misc]
    def closed(self) -> HttpResponse:
        if signups.are_by_invitation():
            reason = _(
                "To sign up here, open a club's link first. If yours has stopped working, ask the "
                "club's organiser for the new one."
            )
        else:
            reason = _("This site is not taking new accounts.")
        context = {"reason": reason, "takes_codes": signups.are_by_invitation()}
        return render(self.request, "account/signup_closed.html", context, status=403)

    def form_valid(self, form: SignupForm) -> HttpResponse:
        try:
            return cast(HttpResponse, super().form_valid(form))
        except IntegrityError:
            # Two sign-ups passed validation with the same name.
            form.add_error("username", USERNAME_TAKEN)
            return self.form_invalid(form)

    def form_invalid(self, form: SignupForm) -> HttpResponse:
        user = repeats.account_with_new_password(self.request)
        if user is None:
            return cast(HttpResponse, super().form_invalid(form))
        response = perform_login(self.request, user, redirect_url=self.get_success_url())
        return cast(HttpResponse, response)
