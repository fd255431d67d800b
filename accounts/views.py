from typing import cast

from allauth.account import forms as allauth_forms
from allauth.account import views as allauth_views
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from accounts.forms import SignupForm
from accounts.models import USERNAME_TAKEN, User
from accounts.services import delete_player


class SignupView(allauth_views.SignupView):  # type: ignore[misc]
    def form_valid(self, form: SignupForm) -> HttpResponse:
        try:
            return cast(HttpResponse, super().form_valid(form))
        except IntegrityError:
            # Two sign-ups, such as a double click, passed validation with the same name.
            form.add_error("username", USERNAME_TAKEN)
            return cast(HttpResponse, self.form_invalid(form))


@login_required
@sensitive_post_parameters("password")
@require_http_methods(["GET", "HEAD", "POST"])
def delete_account(request: HttpRequest) -> HttpResponse:
    user = request.user
    data = request.POST if request.method == "POST" else None
    form = allauth_forms.ReauthenticateForm(data, user=user)
    if form.is_valid():
        delete_player(cast(User, user).pk)
        logout(request)
        messages.success(request, _("Your account and all of its games are deleted."))
        return redirect("home")
    return render(request, "account/delete.html", {"form": form})
