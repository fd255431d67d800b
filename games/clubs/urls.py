from django.urls import include, path, re_path

from .views import boards, club, following, members, moving, pupils, rounds, sign_in, standings

within_a_club = [
    # The club and its members
    path("", club.club_page, name="club"),
    path("settings/", club.settings_page, name="club_settings"),
    path("rename/", club.settings_page, name="rename_club"),
    path("delete/", club.delete_club, name="delete_club"),
    path("link/renew/", club.renew_link, name="renew_link"),
    path("link/close/", club.close_link, name="close_link"),
    path("leave/", members.leave_club, name="leave_club"),
    path("step-down/", members.step_down, name="step_down"),
    path("members/<int:member_id>/", following.member_page, name="club_member"),
    path("members/<int:member_id>/promote/", members.promote_member, name="promote_member"),
    path("members/<int:member_id>/remove/", members.remove_member, name="remove_member"),
    # Its boards and progress
    path("leaderboard/", boards.leaderboard, name="club_leaderboard"),
    path("progress/", boards.progress_page, name="club_progress"),
    path("progress.csv", boards.progress_csv, name="club_progress_csv"),
    # Its rounds
    path("rounds/", rounds.round_list, name="club_rounds"),
    path("rounds/new/", rounds.start, name="start_round"),
    path("rounds/open/", rounds.club_open_rounds, name="club_open_rounds"),
    path("rounds/stuck/", rounds.stuck, name="club_stuck"),
    path("rounds/<uuid:round_id>/", rounds.round_page, name="round"),
    path("rounds/<uuid:round_id>/play/", rounds.play, name="play_round"),
    path("rounds/<uuid:round_id>/due/", rounds.change_due, name="round_due"),
    path("rounds/<uuid:round_id>/close/", rounds.close, name="close_round"),
    path("rounds/<uuid:round_id>/projector/", rounds.projector, name="projector"),
    path("standings/", standings.standings_page, name="club_standings"),
    path("standings.csv", standings.standings_csv, name="club_standings_csv"),
    # Its pupils
    path("pupils/", pupils.pupils_page, name="club_pupils"),
    path("pupils/cards/", pupils.new_cards, name="club_new_cards"),
    path("pupils/cards/working/", pupils.working_cards, name="club_working_cards"),
    path("pupils/move/", moving.move_pupils, name="club_move_pupils"),
    path("pupils/language/", pupils.choose_language, name="club_language"),
    path("pupils/<int:pupil_id>/rename/", pupils.rename, name="club_rename_pupil"),
    path("pupils/<int:pupil_id>/delete/", pupils.delete, name="club_delete_pupil"),
]

urlpatterns = [
    # Making and joining a club
    path("clubs/", club.club_list, name="clubs"),
    path("clubs/new/", club.new_club, name="new_club"),
    path("join/", members.join_by_code, name="join_by_code"),
    path("join/<str:code>/", members.join, name="join"),
    path("clubs/rounds/", rounds.open_rounds, name="open_rounds"),
    path("clubs/<uuid:club_id>/", include(within_a_club)),
    # Signing in with a card
    path("card/", sign_in.with_card, name="pupil_sign_in"),
    path("card/not-me/", sign_in.not_me, name="pupil_not_me"),
    re_path(r"^card/(?P<language>[a-z]{2})/$", sign_in.in_language, name="pupil_sign_in_in"),
    path("card/<slug:key>/", sign_in.with_key_in_path, name="pupil_link"),
]
