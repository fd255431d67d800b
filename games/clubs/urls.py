from django.urls import include, path

from .views import club

within_a_club = [
    # The club and its members
    path("", club.club_page, name="club"),
    # Its boards and progress
    # Its rounds
    # Its pupils
]

urlpatterns = [
    # Making and joining a club
    path("clubs/<uuid:club_id>/", include(within_a_club)),
    # Signing in with a card
]
