from allauth.account import views as allauth_views
from config.common.requests import mark_as_sending_mail
from django.urls import include, path, re_path

from accounts.preferences.views import choose_language, edit_settings, preview_settings
from accounts.returning import returns_to_referrer
from accounts.views.addresses import ConfirmEmailView, EmailView
from accounts.views.deletion import delete_account
from accounts.views.entrance import SignupView, csrf_unless_signed_in
from accounts.views.passwords import PasswordChangeView, PasswordResetFromKeyView, PasswordResetView
from accounts.views.pupils import not_for_pupils

sign_up = csrf_unless_signed_in(returns_to_referrer(SignupView.as_view()))
sign_in = csrf_unless_signed_in(returns_to_referrer(allauth_views.LoginView.as_view()))
reset_password = PasswordResetView.as_view()

urlpatterns = [
    path("settings/", edit_settings, name="settings"),
    path("settings/preview/", preview_settings, name="settings_preview"),
    path("language/", choose_language, name="language"),
    path("delete/", not_for_pupils(delete_account), name="delete_account"),
    # These stand in front of allauth's routes, which keep the names.
    path("signup/", mark_as_sending_mail(sign_up)),
    path("login/", sign_in),
    path("reauthenticate/", not_for_pupils(allauth_views.ReauthenticateView.as_view())),
    path("email/", mark_as_sending_mail(not_for_pupils(EmailView.as_view()))),
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", mark_as_sending_mail(ConfirmEmailView.as_view())),
    path("password/change/", not_for_pupils(PasswordChangeView.as_view())),
    path("password/set/", not_for_pupils(allauth_views.PasswordSetView.as_view())),
    path("password/reset/", mark_as_sending_mail(not_for_pupils(reset_password))),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        not_for_pupils(PasswordResetFromKeyView.as_view()),
    ),
    path("", include("allauth.account.urls")),
]
