from django.urls import path

from . import views

urlpatterns = [
    path("games/<uuid:game_id>/challenge/", views.from_game, name="challenge_from_game"),
    path("challenges/new/", views.fresh, name="new_challenge"),
    path("challenges/<uuid:challenge_id>/", views.challenge_page, name="challenge"),
    path("challenges/<uuid:challenge_id>/play/", views.play, name="play_challenge"),
]
