from django.urls import path

from . import views

urlpatterns = [
    path("privacy/", views.privacy_page, name="privacy"),
    path("privacy/my-data.json", views.my_data, name="my_data"),
    path("robots.txt", views.robots),
]
