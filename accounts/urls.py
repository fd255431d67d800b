from django.urls import include, path

from accounts import views
from accounts.preferences.views import edit_settings

urlpatterns = [
    path("signup/", views.SignupView.as_view()),
    path("settings/", edit_settings, name="settings"),
    path("delete/", views.delete_account, name="delete_account"),
    path("", include("allauth.account.urls")),
]
