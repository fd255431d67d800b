"""Deleting one's own account."""

from allauth.account.forms import ReauthenticateForm
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from accounts import repeats
from accounts.models import User
from accounts.services import delete_player, effects_of_deleting, retire
from accounts.signals import StillNeeded


@sensitive_post_parameters("password")
@require_http_methods(["GET", "HEAD", "POST"])
def delete_account(request: HttpRequest) -> HttpResponse:
    user = request.user
    form = ReauthenticateForm(request.POST if request.method == "POST" else None, user=user)
    try:
        if isinstance(user, User) and form.is_valid():
            retire(user)
            repeats.remember(request, user)
            return _delete(request, user.pk)
        # After the first of two clicks, the second has no account to be signed in to.
        if pk := repeats.account_id(request):
            return _delete(request, pk)
    except StillNeeded as refusal:
        form.add_error(None, str(refusal))
    if not isinstance(user, User):
        return redirect_to_login(request.get_full_path())
    effects = effects_of_deleting(user)
    obstacles = [effect for effect in effects if effect.is_obstacle]
    context = {"form": form, "effects": effects, "obstacles": obstacles}
    return render(request, "account/delete.html", context)


def _delete(request: HttpRequest, pk: int) -> HttpResponse:
    delete_player(pk)
    logout(request)
    messages.success(request, _("Your account and all of its games are deleted."))
    return redirect("home")
