from django.urls import path

from . import views

urlpatterns = [
    path("", views.daily_page, name="daily_page"),
    path("<str:day>/", views.daily_page, name="daily_page"),
]
