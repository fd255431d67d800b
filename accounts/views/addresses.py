"""Changing, confirming and removing an email address."""

from typing import Any, NamedTuple, cast

from allauth.account import views as allauth_views
from allauth.account.adapter import get_adapter
from allauth.account.forms import ReauthenticateForm
from allauth.account.models import EmailAddress
from allauth.account.utils import has_verified_email
from django.contrib import messages
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts import addresses, mail, repeats
from accounts.forms import ChangeEmailForm
from accounts.models import User


class Addresses(NamedTuple):
    own: str
    is_confirmed: bool
    waiting: str | None


class EmailView(allauth_views.EmailView):  # type: ignore[misc]
    """allauth's own actions would replace or remove an unconfirmed address with no password."""

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "action_add" in request.POST:
            return cast(HttpResponse, super().post(request, *args, **kwargs))
        user = cast(User, request.user)
        email = User.objects.normalize_email(request.POST.get("email"))
        if "action_send" in request.POST:
            for address in EmailAddress.objects.filter(user=user, email=email, verified=False):
                address.send_confirmation(request)
        elif "action_remove" in request.POST and email:
            return self._remove(user, email)
        return redirect("account_email")

    def form_valid(self, form: ChangeEmailForm) -> HttpResponse:
        user, email = form.user, form.cleaned_data["email"]
        address = addresses.ask_for(user, email)
        if email != user.email:
            mail.tell_old_address(self.request, "address_asked", user.email, user=user, new=email)
        address.send_confirmation(self.request)
        return redirect("account_email")

    def _remove(self, user: User, email: str) -> HttpResponse:
        if email == user.email.lower():
            form = ReauthenticateForm(self.request.POST, user=user, auto_id="remove_%s")
            if not form.is_valid():
                context = self.get_context_data(form=ChangeEmailForm(user=user), removal=form)
                return cast(HttpResponse, self.render_to_response(context))
            addresses.remove_own(user)
            mail.tell_old_address(self.request, "address_removed", email, user=user)
        else:
            addresses.waiting(user).filter(email=email).delete()
        messages.success(self.request, _("That email is not on your account any more."))
        return redirect("account_email")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        user = self.request.user
        kwargs.setdefault("removal", ReauthenticateForm(user=user, auto_id="remove_%s"))
        kwargs["addresses"] = Addresses(
            own=user.email,
            is_confirmed=has_verified_email(user, user.email),
            waiting=addresses.waiting(user).values_list("email", flat=True).last(),
        )
        return cast(dict[str, Any], super().get_context_data(**kwargs))


class ConfirmEmailView(allauth_views.ConfirmEmailView):  # type: ignore[misc]
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return cast(HttpResponse, super().post(request, *args, **kwargs))
        except (Http404, IntegrityError, User.DoesNotExist):
            # The link is used up or dropped, or another account confirmed the address just now.
            user = repeats.account(request)
        if user is None:
            return cast(HttpResponse, self.get(request, *args, **kwargs))
        template = "account/messages/email_confirmed.txt"
        get_adapter().add_message(request, messages.SUCCESS, template, {"email": user.email})
        return redirect("home" if request.user.is_authenticated else "account_login")
