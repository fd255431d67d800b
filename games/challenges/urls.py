from django.urls import path

from . import views

urlpatterns = [
    path("games/<uuid:game_id>/challenge/", views.from_game, name="challenge_from_game"),
    path("challenges/", views.challenge_list, name="challenges"),
    path("challenges/new/", views.fresh, name="new_challenge"),
    path("challenges/<uuid:challenge_id>/", views.challenge_page, name="challenge"),
    path("challenges/<uuid:challenge_id>/play/", views.play, name="play_challenge"),
    path("challenges/<uuid:challenge_id>/rematch/", views.rematch, name="rematch"),
    path(
        "challenges/<uuid:challenge_id>/against/<int:entry_id>/",
        views.comparison,
        name="challenge_comparison",
    ),
    path("challenges/<uuid:challenge_id>/close/", views.close, name="close_challenge"),
    path("challenges/<uuid:challenge_id>/remove/", views.remove_entry, name="remove_entry"),
    # It takes whatever the routes above do not, so it must stay last.
    path("challenges/<path:rest>", views.mistyped),
]
