import csv
from io import StringIO
from random import Random

import pytest
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from accounts.services import delete_player
from games.challenges import services
from games.challenges.models import Attempt, Challenge, Entry
from games.demo import challenges as demo_challenges
from games.demo.players import add_players, remove_players
from games.engine import MODES
from games.models import Best, Game
from games.services import moderation
from games.services.guests import adopt_guest
from games.training.selectors.evidence import coached_games
from tests.factories import UserFactory
from tests.games.challenges.attempts import attempt, begin_attempt, browser_of
from tests.games.challenges.racing import make, page_of, words
from tests.games.views.markup import read
from tests.playing import abandon, find

pytestmark = pytest.mark.usefixtures("db")


def run(*line):
    out = StringIO()
    call_command(*line, stdout=out, stderr=out)
    return out.getvalue()


def staff(*codenames):
    user = UserFactory(is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
    return browser_of(user)


def test_no_challenge_game_reaches_bests_averages_or_the_coach(player, clock):
    attempt(player, make(player), clock)
    held = attempt(player, make(player), clock, 10)
    stopped = begin_attempt(player, make(player))
    find(stopped)
    abandon(stopped)

    assert list(Game.objects.awaiting_review()) == [held]
    assert moderation.approve(Game.objects.all(), UserFactory(admin=True), "Fine") == 1

    assert not Best.objects.exists()
    assert not player.games.attempts().exists()
    assert not coached_games(player)
    assert "no mismatch" in run("verify_games", "--rebuild")
    assert not Best.objects.exists()


def test_the_export_calls_it_practice_and_names_the_occasion(player, signed_in, clock):
    attempt(player, make(player), clock)
    [row] = csv.DictReader(StringIO(signed_in.get("/stats/games.csv").getvalue().decode()))
    assert (row["practice"], row["occasion"]) == ("true", "challenge")


def test_a_guest_who_signs_up_races_under_their_new_name(player, clock):
    guest, member, made = UserFactory(guest=True), UserFactory(username="bo"), make(player)
    attempt(guest, made, clock, nickname="Bobo")

    adopt_guest(guest, member)

    assert words(page_of(begin_attempt(player, made)), "rival") == "bo"
    assert not Best.objects.exists()
    assert "no mismatch" in run("verify_games")


def test_a_deleted_maker_leaves_no_name_and_the_others_keep_their_games(player, clock):
    guest = UserFactory(guest=True)
    made = services.fresh_challenge(guest, MODES["sprint10"], "Bobo")
    attempt(guest, made, clock, nickname="Bobo")
    game = attempt(player, made, clock)

    delete_player(guest.pk)

    assert "Bobo" not in str([*Challenge.objects.values(), *Entry.objects.values()])
    assert page_of(game).by_id("result")


def test_cleanup_takes_gone_guests_entries_and_deserted_challenges(player, clock):
    guest = UserFactory(guest=True)
    unplayed, shared = make(player), make(guest)
    for challenge in (make(guest), shared):
        attempt(guest, challenge, clock, nickname="Bobo")
    attempt(player, shared, clock)
    clock.advance(days=4000)

    assert "Deserted challenges removed: 1." in run("cleanup")

    assert set(Challenge.objects.all()) == {unplayed, shared}
    assert Entry.objects.get().player == player


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda: Challenge.objects.update(seed=1), "its deal is not its challenge's"),
        (lambda: Game.objects.update(practice=False), "is not practice"),
        (lambda: Attempt.objects.all().delete(), "belongs to no challenge"),
        (lambda: Game.objects.update(occasion="free"), "is no challenge game"),
        (lambda: Entry.objects.update(player=UserFactory()), "the entry of another player"),
        (lambda: Game.objects.update(paused_ms=1), "its entry is not marked"),
    ],
)
def test_verify_games_finds_a_game_at_odds_with_its_challenge(player, clock, capsys, damage, fault):
    attempt(player, make(player), clock)
    damage()
    with pytest.raises(CommandError):
        call_command("verify_games")
    assert fault in "".join(capsys.readouterr())


@pytest.mark.parametrize("model", [Challenge, Entry])
def test_the_admins_pages_have_flat_queries_and_no_deal(player, clock, model):
    client, url = (
        browser_of(UserFactory(admin=True)),
        f"/admin/challenges/{model._meta.model_name}/",
    )

    def queries_with_one_more():
        begin_attempt(maker := UserFactory(), make(maker))
        with CaptureQueriesContext(connection) as queries:
            read(client.get(url))
        return len(queries)

    queries_with_one_more()
    assert queries_with_one_more() == queries_with_one_more()
    page = read(client.get(f"{url}{model.objects.earliest('pk').pk}/change/"))
    assert str(Challenge.objects.earliest("pk").seed) not in str(page)
    assert client.get(url, {"seed__gt": 0}).status_code == 400


@pytest.mark.parametrize(
    ("model", "action", "done"),
    [(Challenge, "close", {"closed_at__isnull": False}), (Entry, "remove", {"is_removed": True})],
)
def test_only_staff_who_may_change_them_close_and_remove(player, model, action, done):
    begin_attempt(player, make(player))
    name = model._meta.model_name
    form = {"action": action, "_selected_action": model.objects.get().pk}

    staff(f"view_{name}").post(f"/admin/challenges/{name}/", form)
    assert not model.objects.filter(**done).exists()
    staff(f"change_{name}").post(f"/admin/challenges/{name}/", form)
    assert model.objects.filter(**done).exists()


def test_staff_need_no_new_permission_to_delete_a_game_or_a_player(player, clock):
    game = attempt(player, make(player), clock)
    assert staff("view_game").get(f"/admin/games/game/{game.pk}/change/").status_code == 200

    staff("delete_game").post(f"/admin/games/game/{game.pk}/delete/", {"post": "yes"})
    assert not Game.objects.exists()
    staff("delete_user").post(f"/admin/accounts/user/{player.pk}/delete/", {"post": "yes"})
    assert not User.objects.filter(pk=player.pk).exists()


def test_simulated_players_challenge_each_other_within_the_games_asked_for(clock, monkeypatch):
    monkeypatch.setattr(demo_challenges, "_GAMES_FOR_A_CHALLENGE", 10)

    assert sum(add_players(3, 20, Random(1))) == Game.objects.count() == 20

    assert (Challenge.objects.count(), Entry.objects.on_table().count()) == (2, 6)
    assert "no mismatch" in run("verify_games")
    remove_players()
    assert not Challenge.objects.exists()
