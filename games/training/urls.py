from django.urls import path

from . import views

urlpatterns = [
    path("", views.coach_page, name="train"),
    path("new/", views.new_drill, name="new_drill"),
]
