import json

import pytest
from allauth.account.models import EmailAddress, EmailConfirmation
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import PREFERENCE_FIELDS, User
from accounts.services import log_ruling
from games.challenges.models import Challenge
from games.challenges.services import fresh_challenge
from games.clubs.models import Round
from games.clubs.services.cards import issue_card
from games.engine import code_of, get_mode
from games.models import Game, Hint
from games.models.fields import write_cards
from games.models.summary import Summary
from games.privacy import download
from games.services import moderation
from tests import playing
from tests.factories import UserFactory
from tests.games.challenges.attempts import attempt, begin_attempt, browser_of, challenge_by
from tests.games.clubs.organising import founded, joined
from tests.games.clubs.rounds import pupil_of
from tests.games.training.drilling import begin_drill, play_with_slow_boards

URL = "/privacy/my-data.json"

pytestmark = pytest.mark.django_db

# These are in the download without a list of columns.
WRITTEN_BY_HAND = {LogEntry, User.groups.through, User.user_permissions.through}
LEFT_OUT = {
    Summary: "It repeats the boards and finds.",
    Round: "It is its club's.",
    EmailConfirmation: "No row is ever stored, since links are signed.",
}
LEFT_OUT_FIELDS = {
    "User": {"password", "session_salt", *PREFERENCE_FIELDS},
    "Game": {"deck", "seed", "script"},
    "Board": {"previous", "extra", "stock_size"},
    "Find": {"claim_id"},
    "Miss": {"claim_id"},
    "Best": {"run"},
    "Drill": {"method_turns", "is_marked"},
    "SlowBoard": {"cards"},
    "Challenge": {"deck", "seed", "is_by_link"},
    "Entry": {"is_seen"},
    "SignInCard": {"words_digest", "link_digest"},
}


def text_for(player):
    return browser_of(player).get(URL).getvalue().decode()


def data_of(player):
    return json.loads(text_for(player))


def test_every_model_with_a_path_to_a_player_is_in_the_download_or_knowingly_left_out():
    models, reached = apps.get_models(include_auto_created=True), {User}
    for _ in models:
        reached |= {m for m in models if any(f.related_model in reached for f in m._meta.fields)}

    assert reached == {*download.COLUMNS, *WRITTEN_BY_HAND, *LEFT_OUT}


@pytest.mark.parametrize("model", download.COLUMNS, ids=lambda model: model.__name__)
def test_every_field_is_in_the_download_or_knowingly_left_out(model):
    fields = {f.name for f in model._meta.fields if not (f.is_relation or f.primary_key)}

    assert fields - set(download.COLUMNS[model]) == LEFT_OUT_FIELDS.get(model.__name__, set())


def test_a_game_comes_with_its_boards_and_moves(player, clock):
    game = playing.begin(player, "sprint10")
    board = playing.board_of(game)
    playing.miss(game)
    Hint.objects.create(game=game, turn=0, card=board.cards[0], at_ms=5)
    playing.finish(game, clock, 2000)

    (row,) = data_of(player)["games"]

    assert (row["id"], row["status"], row["time_ms"]) == (str(game.uuid), "finished", 23000)
    assert row["boards"][0]["cards"] == write_cards(board.cards)
    assert len(row["finds"]) == 10
    assert row["finds"][0]["cards"] == write_cards(board.sets[0])
    assert [miss["turn"] for miss in row["misses"]] == [0]
    assert row["hints"] == [{"turn": 0, "card": code_of(board.cards[0]), "at_ms": 5}]


def test_a_member_gets_all_that_is_theirs_and_nothing_of_anyone_else(clock):
    teacher = founded('Zoë\'s "club"', username="teacher")
    player = joined(teacher, player=UserFactory(username="ada", theme="dark")).player
    rival, admin = UserFactory(username="rival"), UserFactory(username="judge", admin=True)
    player.groups.add(Group.objects.create(name="Helpers"))
    EmailAddress.objects.create(user=player, email="ada@example.org")
    made, theirs = challenge_by(player, clock), challenge_by(rival, clock)
    answer, own = attempt(rival, made, clock), attempt(player, theirs, clock)
    play_with_slow_boards(player, clock)
    begin_drill(player, "third")
    moderation.void(Game.objects.filter(pk=own.pk), admin, "Too quick")
    moderation.void(Game.objects.filter(pk=answer.pk), admin, "Not about ada")
    log_ruling(admin, [player], "Unbanned", "A mistake")
    client = browser_of(player)

    response = client.get(URL)
    text = response.getvalue().decode()
    data = json.loads(text)

    assert response["Content-Disposition"].startswith("attachment")
    assert "no-store" in response["Cache-Control"]
    assert (data["account"]["username"], data["account"]["groups"]) == ("ada", ["Helpers"])
    assert data["settings"]["theme"] == "dark"
    assert [one["email"] for one in data["email_addresses"]] == ["ada@example.org"]
    assert [one["club"] for one in data["memberships"]] == ['Zoë\'s "club"']
    assert [one["id"] for one in data["challenges"]] == [str(made.uuid)]
    assert [one["challenge"] for one in data["entries"]] == [str(made.uuid), str(theirs.uuid)]
    assert data["attempts"] == [{"challenge": str(theirs.uuid), "game": str(own.uuid)}]
    assert [r["ruling"] for r in data["rulings"]] == ["Voided: Too quick", "Unbanned: A mistake"]
    assert (len(data["games"]), len(data["drills"]), len(data["retry_queue"])) == (4, 1, 1)
    assert len(data["bests"]) == player.bests.count() > 0
    others = ["teacher", "rival", "judge", str(answer.uuid)]
    secrets = [player.password, client.session.session_key, teacher.club.join_code]
    assert [word for word in others + secrets if word in text] == []


def test_no_card_or_seed_of_a_running_or_unplayed_game_is_given_away(player, clock):
    playing.begin(player, "classic")
    playing.deal_game(player, "daily")
    playing.abandon(playing.deal_game(player, "sprint10"))
    begin_attempt(player, fresh_challenge(player, get_mode("sprint10")))

    text = text_for(player)

    assert [game["boards"] for game in json.loads(text)["games"]] == [None] * 4
    for deal in (*Game.objects.all(), *Challenge.objects.all()):
        assert str(deal.seed) not in text
        assert write_cards(deal.deck[:3]) not in text


def test_an_ended_daily_stays_secret_while_the_ranked_one_runs(player, clock):
    ended = playing.play(UserFactory(), clock, "daily")
    playing.begin(player, "daily")
    Game.objects.filter(pk=ended.pk).update(player=player, practice=True)

    assert [game["finds"] for game in data_of(player)["games"]] == [None, None]


def test_a_pupil_gets_their_name_and_nothing_that_signs_them_in():
    club = founded().club
    pupil = pupil_of(club, "Ming")
    pupil_of(club, "Olga")
    issue_card(pupil)
    pupil.player.refresh_from_db()

    data = data_of(pupil.player)

    assert [one["pupil_name"] for one in data["memberships"]] == ["Ming"]
    assert [list(card) for card in data["sign_in_cards"]] == [["issued_at"]]


def test_a_guest_gets_their_games_and_a_stranger_is_asked_to_sign_in(client):
    assert client.get(URL).url == f"/accounts/login/?next={URL}"
    assert URL not in client.get("/accounts/settings/").text

    client.post("/games/new/", {"mode": "classic"})
    data = json.loads(client.get(URL).getvalue())

    assert (data["account"]["kind"], len(data["games"])) == ("guest", 1)
    assert URL in client.get("/accounts/settings/").text


def test_games_are_read_a_chunk_at_a_time_as_they_are_sent(signed_in, player, monkeypatch):
    monkeypatch.setattr(download, "_GAMES_A_CHUNK", 2)
    ids = [str(playing.abandon(playing.begin(player)).uuid) for _ in range(5)]
    chunks, costs = [], []

    stream = iter(signed_in.get(URL).streaming_content)
    while not chunks or chunks[-1]:
        with CaptureQueriesContext(connection) as queries:
            chunks.append(next(stream, b""))
        costs.append(sum("games_board" in query["sql"] for query in queries))

    assert (max(costs), sum(costs)) == (1, 3)
    assert [game["id"] for game in json.loads(b"".join(chunks))["games"]] == ids


def test_downloads_are_limited(signed_in, clock):
    assert [signed_in.get(URL).status_code for _ in range(4)] == [200, 200, 200, 429]
    clock.advance(ms=301_000)
    assert signed_in.get(URL).status_code == 200
