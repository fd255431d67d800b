from django.urls import include, path

from .views import club, sign_in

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
    path("card/", sign_in.with_words, name="pupil_sign_in"),
    path("card/<slug:key>/", sign_in.with_link, name="pupil_link"),
]
