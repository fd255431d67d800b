from django.urls import path

from . import views

urlpatterns = [
    path("", views.daily_page, name="daily"),
    path("<str:day>/", views.daily_page, name="daily"),
]
