"""Changing, confirming and removing an email address."""

from typing import Any, NamedTuple, cast

from allauth.account import views as allauth_views
from allauth.account.adapter import get_adapter
from allauth.account.forms import ReauthenticateForm
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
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
        if "action_add" in request.POST and settings.TERCET_MAIL:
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
        old = addresses.confirmed(user)
        mail.tell_old_address(self.request, "address_asked", old, user=user, new=email)
        address.send_confirmation(self.request)
        return redirect("account_email")

    def _remove(self, user: User, email: str) -> HttpResponse:
        if email == user.email.lower():
            form = ReauthenticateForm(self.request.POST, user=user, auto_id="remove_%s")
            if not form.is_valid():
                context = self.get_context_data(form=ChangeEmailForm(user=user), removal=form)
                return cast(HttpResponse, self.render_to_response(context))
            old = addresses.confirmed(user)
            addresses.remove_own(user)
            mail.tell_old_address(self.request, "address_removed", old, user=user)
        else:
            addresses.waiting(user).filter(email=email).delete()
        messages.success(self.request, _("That email is not on your account any more."))
        return redirect("account_email")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        user = self.request.user
        kwargs.setdefault("removal", ReauthenticateForm(user=user, auto_id="remove_%s"))
        kwargs["addresses"] = Addresses(
            own=user.email,
            is_confirmed=bool(addresses.confirmed(user)),
            waiting=addresses.waiting(user).values_list("email", flat=True).last(),
        )
        return cast(dict[str, Any], super().get_context_data(**kwargs))


class ConfirmEmailView(allauth_views.ConfirmEmailView):  # type: ignore[misc]
    """The link alone proves nothing, since a mistyped address sends it to a stranger."""

    def dispatch(self, request: HttpRequest, key: str) -> HttpResponse:
        link = EmailConfirmationHMAC.from_key(key)
        if link is None or link.email_address.user_id == request.user.pk:
            return cast(HttpResponse, super().dispatch(request, key=key))
        if request.user.is_authenticated:
            return render(request, self.template_name, {"is_for_another_account": True})
        messages.info(request, _("To confirm your email, sign in first."))
        return redirect_to_login(request.path)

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
        return redirect("home")
