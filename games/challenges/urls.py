from django.urls import path

from . import rival_views, views

urlpatterns = [
    path("games/<uuid:game_id>/challenge/", views.from_game, name="challenge_from_game"),
    path("challenges/new/", views.fresh, name="new_challenge"),
    path("challenges/<uuid:challenge_id>/", views.challenge_page, name="challenge"),
    path("challenges/<uuid:challenge_id>/play/", views.play, name="play_challenge"),
    path("challenges/<uuid:challenge_id>/rematch/", rival_views.rematch, name="rematch"),
    path(
        "challenges/<uuid:challenge_id>/against/<int:entry_id>/",
        rival_views.comparison,
        name="challenge_comparison",
    ),
]
