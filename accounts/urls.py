from collections.abc import Callable

from allauth.account import views as allauth_views
from django.http import HttpResponseBase
from django.urls import include, path, re_path
from django.views import View

from accounts.limits import account_of, limited
from accounts.once import once
from accounts.preferences.views import choose_language, edit_settings, preview_settings
from accounts.returning import returns_to_referrer
from accounts.views import (
    ConfirmEmailView,
    EmailView,
    PasswordResetFromKeyView,
    PasswordResetView,
    SignupView,
    csrf_unless_signed_in,
    delete_account,
    not_for_pupils,
)


def _page(view: type[View], limit: str) -> Callable[..., HttpResponseBase]:
    """A page for a member, whose tries are counted by account."""
    return not_for_pupils(limited(view.as_view(), limit, per=account_of))


def _entrance(view: type[View], limit: str) -> Callable[..., HttpResponseBase]:
    page = returns_to_referrer(limited(view.as_view(), limit))
    return csrf_unless_signed_in(once(page, for_scripts=True))


confirm_email = once(ConfirmEmailView.as_view(), for_scripts=True)
change_password = once(_page(allauth_views.PasswordChangeView, "change_password"), for_scripts=True)
reset_by_link = once(limited(PasswordResetFromKeyView.as_view(), "reset_by_link"), for_scripts=True)

urlpatterns = [
    path("settings/", edit_settings, name="settings"),
    path("settings/preview/", preview_settings, name="settings_preview"),
    path("language/", choose_language, name="language"),
    path("delete/", once(not_for_pupils(delete_account), for_scripts=True), name="delete_account"),
    # These stand in front of allauth's routes, which keep the names.
    path("signup/", _entrance(SignupView, "sign_up")),
    path("login/", _entrance(allauth_views.LoginView, "sign_in")),
    path("reauthenticate/", _page(allauth_views.ReauthenticateView, "reauthenticate")),
    path("email/", _page(EmailView, "change_email")),
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", confirm_email),
    path("password/change/", change_password),
    path("password/set/", _page(allauth_views.PasswordSetView, "change_password")),
    path("password/reset/", not_for_pupils(PasswordResetView.as_view())),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        not_for_pupils(reset_by_link),
    ),
    path("", include("allauth.account.urls")),
]
