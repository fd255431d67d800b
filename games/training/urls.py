from django.urls import path

from .views import coach, drills

urlpatterns = [
    path("", coach.coach_page, name="train"),
    path("new/", drills.new_drill, name="new_drill"),
]
