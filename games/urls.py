from django.urls import include, path

from games.history.views import history_page
from games.home.views import home, manifest, modes
from games.learning.views import example_page
from games.paper.views import sheet_page
from games.views import exports, leaderboards, learn, moves, play, records, relaxed, review, sound

game_patterns = [
    path("", play.game_page, name="game"),
    path("details/", play.result_details, name="result_details"),
    path("start/", moves.start, name="start"),
    path("claim/", moves.claim, name="claim"),
    path("hint/", moves.hint, name="hint"),
    path("pause/", moves.pause, name="pause"),
    path("resume/", moves.resume, name="resume"),
    path("give-up/", moves.give_up, name="give_up"),
    path("sound/", sound.switch_sound, name="switch_sound"),
    path("review/", review.review, name="review"),
]

urlpatterns = [
    path("games/<uuid:game_id>/", include(game_patterns)),
    path("", home, name="home"),
    path("", include("games.privacy.urls")),
    path("modes/", modes, name="modes"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("learn/", learn.learn, name="learn"),
    path("learn/method/", include("games.learning.urls")),
    path("learn/modes/<slug:key>/", example_page, name="example"),
    path("print/", sheet_page, name="paper"),
    path("games/", history_page, name="history"),
    path("games/new/", play.new_game, name="new_game"),
    path("games/relaxed/", relaxed.switch_relaxed, name="switch_relaxed"),
    path("stats/", records.stats_page, name="stats"),
    path("stats/games.csv", exports.games_csv, name="games_csv"),
    path("stats/finds.csv", exports.finds_csv, name="finds_csv"),
    path("leaderboards/", leaderboards.leaderboards, name="leaderboards"),
    path("players/<slug:name>/", leaderboards.profile, name="profile"),
]
