"""Where Tercet's account pages differ from django-allauth's."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, cast

from allauth.account import views as allauth_views
from allauth.account.forms import ReauthenticateForm
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods
from django.views.generic import FormView

from accounts import emails, limits, mail, signups
from accounts.forms import ChangeEmailForm, SignupForm
from accounts.models import USERNAME_TAKEN, User
from accounts.returning import return_query
from accounts.services import delete_player, effects_of_deleting, retire
from accounts.signals import StillNeeded

View = Callable[..., HttpResponseBase]


def csrf_unless_signed_in(view: View) -> View:
    """For a view that only redirects those who are signed in.

    Signing in changes the CSRF token, so a second click on the same form would get a 403.
    """
    protected = csrf_protect(view)

    @wraps(view)
    def choose(request: HttpRequest) -> HttpResponseBase:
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
            return cast(HttpResponse, self.form_invalid(form))


class KeepsDestinationMixin(FormView[Any]):
    """allauth would go straight to `next`, where nobody is signed in yet. So hand it on."""

    def get_success_url(self) -> str:
        return f"{self.success_url}{return_query(self.request)}"


class PasswordResetView(KeepsDestinationMixin, allauth_views.PasswordResetView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> HttpResponse:
        email, network = form.cleaned_data["email"].lower(), limits.network_of(self.request)
        if not limits.take(reset_for_email=email, reset_from_network=network):
            return limits.too_many(self.request)
        return super().form_valid(form)


class PasswordResetFromKeyView(
    KeepsDestinationMixin,
    allauth_views.PasswordResetFromKeyView,  # type: ignore[misc]
):
    def logout(self) -> None:
        """allauth would sign out a player who opens another account's link. They stay signed in."""


class Emails(NamedTuple):
    own: str
    is_confirmed: bool
    waiting: str | None


class EmailView(allauth_views.EmailView):  # type: ignore[misc]
    """allauth's own actions would replace or remove an unconfirmed email with no password."""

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
        address = emails.ask_for(user, email)
        old = emails.confirmed(user)
        mail.tell_old_email(self.request, "address_asked", old, user=user, new=email)
        address.send_confirmation(self.request)
        return redirect("account_email")

    def _remove(self, user: User, email: str) -> HttpResponse:
        if email == user.email.lower():
            form = ReauthenticateForm(self.request.POST, user=user, auto_id="remove_%s")
            if not form.is_valid():
                context = self.get_context_data(form=ChangeEmailForm(user=user), removal=form)
                return cast(HttpResponse, self.render_to_response(context))
            old = emails.confirmed(user)
            emails.remove_own(user)
            mail.tell_old_email(self.request, "address_removed", old, user=user)
        else:
            emails.waiting(user).filter(email=email).delete()
        messages.success(self.request, _("That email is not on your account any more."))
        return redirect("account_email")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        user = self.request.user
        kwargs.setdefault("removal", ReauthenticateForm(user=user, auto_id="remove_%s"))
        kwargs["emails"] = Emails(
            own=user.email,
            is_confirmed=bool(emails.confirmed(user)),
            waiting=emails.waiting(user).values_list("email", flat=True).last(),
        )
        return cast(dict[str, Any], super().get_context_data(**kwargs))


class ConfirmEmailView(allauth_views.ConfirmEmailView):  # type: ignore[misc]
    """The link alone proves nothing, since a mistyped email sends it to a stranger."""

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
            # The link is used up or dropped, or another account confirmed the email just now.
            return cast(HttpResponse, self.get(request, *args, **kwargs))


@sensitive_post_parameters("password")
@require_http_methods(["GET", "HEAD", "POST"])
def delete_account(request: HttpRequest) -> HttpResponse:
    user = request.user
    form = ReauthenticateForm(request.POST if request.method == "POST" else None, user=user)
    try:
        if isinstance(user, User) and form.is_valid():
            retire(user)
            delete_player(user.pk)
            logout(request)
            messages.success(request, _("Your account and all of its games are deleted."))
            return redirect("home")
    except StillNeeded as refusal:
        form.add_error(None, str(refusal))
    if not isinstance(user, User):
        return redirect_to_login(request.get_full_path())
    effects = effects_of_deleting(user)
    obstacles = [effect for effect in effects if effect.is_obstacle]
    context = {"form": form, "effects": effects, "obstacles": obstacles}
    return render(request, "account/delete.html", context)


def not_for_pupils(view: View) -> View:
    """A pupil's account is looked after by their club's organisers."""

    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponseBase:
        if isinstance(request.user, User) and request.user.is_pupil:
            raise PermissionDenied(
                _(
                    "Pupils sign in with a card, and have no password or email. "
                    "Ask your teacher to change or delete your account."
                )
            )
        return view(request, **route)

    return guarded
