"""Drills and the retry queue, wherever a player's records are shown, moved, checked or deleted."""

import csv
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from accounts.services import delete_player
from games.engine import Feature
from games.models import Game
from games.services.guests import adopt_guest
from games.services.verification import check_games
from games.training.models import Drill, SlowBoard
from tests.factories import UserFactory
from tests.games.admin.support import GAMES, client_of, count_queries, page_of, staff_with
from tests.games.training.drilling import begin_drill, play_with_slow_boards
from tests.games.views.markup import read
from tests.playing import finish

pytestmark = pytest.mark.usefixtures("db", "clock")

LISTS = ("/admin/training/drill/", "/admin/training/slowboard/")


def train(player, clock):
    """A game with one slow board, and a workout that retries it."""
    game = play_with_slow_boards(player, clock)
    return game, finish(begin_drill(player, "workout", Feature.SHADING), clock)


def faults():
    return [fault for _, found in check_games() for fault in found]


@pytest.fixture
def site():
    return client_of(UserFactory(admin=True))


def test_a_drill_is_exported_as_practice_with_its_occasion(signed_in, player, clock):
    train(player, clock)
    rows = csv.DictReader(StringIO(signed_in.get("/stats/games.csv").getvalue().decode()))
    assert [(row["mode"], row["practice"], row["occasion"]) for row in rows] == [
        ("sprint10", "false", "free"),
        ("workout", "true", "drill"),
    ]


def test_drills_change_no_core_page_but_the_history(signed_in, player, clock):
    pages = ("/stats/", "/leaderboards/?mode=sprint10", "/games/?mode=sprint10")
    pages += (player.get_absolute_url(),)

    def shown():
        return [read(signed_in.get(page)).by_id("main").text for page in pages]

    play_with_slow_boards(player, clock)
    clock.advance(days=1)
    before = shown()
    drills = [finish(begin_drill(player, "third"), clock), begin_drill(player, "retry")]

    assert shown() == before
    assert signed_in.get("/").status_code == 200
    for sort in ("date", "result"):
        links = {link["href"] for link in read(signed_in.get(f"/games/?sort={sort}")).all("a")}
        assert links >= {drill.get_absolute_url() for drill in drills}


def test_a_guests_training_follows_them_into_an_account(player, clock):
    guest = UserFactory(guest=True)
    train(guest, clock)
    begin_drill(guest, "third")
    begin_drill(player, "third")

    adopt_guest(guest, player)

    assert Drill.objects.filter(game__player=player).count() == 3
    assert player.slow_boards.count() == 1
    assert faults() == []


def test_a_guest_who_signs_up_keeps_their_training(client, clock):
    client.post("/train/new/", {"drill": "third"})
    train(User.objects.get(), clock)
    password = "two open diamonds"

    client.post(
        "/accounts/signup/", {"username": "ada", "password1": password, "password2": password}
    )

    assert set(Drill.objects.values_list("game__player__username", flat=True)) == {"ada"}
    assert SlowBoard.objects.get().player.username == "ada"


def test_deleting_a_player_takes_as_many_queries_however_much_they_trained(clock):
    counts = []
    for times in (1, 3):
        player = UserFactory()
        for _ in range(times):
            train(player, clock)
        with CaptureQueriesContext(connection) as queries:
            delete_player(player.pk)
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert Drill.objects.count() == SlowBoard.objects.count() == 0


def test_cleanup_takes_a_gone_guests_training(clock):
    train(UserFactory(guest=True), clock)
    clock.advance(days=100)
    call_command("cleanup", stdout=StringIO())
    assert [model.objects.count() for model in (User, Drill, SlowBoard)] == [0, 0, 0]


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda: Drill.objects.all().delete(), "has no record of what it was built for"),
        (lambda: Drill.objects.update(retried=[]), "script has 20 boards, but its record has 0"),
        (lambda: Drill.objects.update(board_size=15), "not of the size in its record"),
        (lambda: Drill.objects.update(method_turns={"unlike": [3]}), "3 is no 'unlike' board"),
        (lambda: Drill.objects.update(method_turns={"group": [20]}), "20 is no 'group' board"),
        (lambda: Drill.objects.create(game=Game.objects.earliest("pk")), "it is no drill"),
        (lambda: Game.objects.filter(mode="workout").update(script=()), "script has 0 boards"),
        (lambda: Game.objects.update(script=Game.objects.latest("pk").script[::-1]), "not replay"),
        (lambda: Game.objects.update(practice=False), "a drill game, but is not practice"),
        (lambda: SlowBoard.objects.update(player=UserFactory()), "another player's retry queue"),
        (lambda: SlowBoard.objects.update(turn=0), "other cards than were dealt"),
    ],
)
def test_verify_games_names_a_damaged_record(player, clock, damage, fault):
    train(player, clock)
    assert faults() == []
    damage()
    assert fault in "\n".join(faults())


def test_the_admin_draws_a_drill_and_says_what_it_trained(site, player, clock):
    _, drill = train(player, clock)

    # It retries a board of another game, so the admin must ask for its cards.
    assert not read(site.get(page_of(drill))).all("li", "data-code")
    page = read(site.get(page_of(drill), {"cards": "shown"}))

    assert "Workout · shading (occasion: drill)" in page.text
    assert page.text.count("Given cards") == 3
    assert len(page.all("li", "data-code")) == sum(map(len, drill.script))


def test_the_occasion_filter_reads_its_choices_from_no_table(site, player, clock):
    _, drill = train(player, clock)
    with CaptureQueriesContext(connection) as queries:
        response = site.get(GAMES, {"occasion": "drill"})

    assert list(response.context["cl"].result_list) == [drill]
    assert "?occasion=daily" in response.text
    assert not [query for query in queries if "DISTINCT" in query["sql"]]


def test_the_admin_lists_the_records_in_flat_queries_and_changes_none(site, clock):
    counts = []
    for _ in range(2):
        train(UserFactory(), clock)
        counts.append([count_queries(site, url) for url in LISTS])
    assert counts[0] == counts[1]

    for url, model in zip(LISTS, (Drill, SlowBoard), strict=True):
        record = f"{url}{model.objects.earliest('pk').pk}/"
        assert site.get(f"{record}change/").status_code == 200
        for page in (f"{record}change/", f"{record}delete/", f"{url}add/"):
            assert site.post(page, {"post": "yes"}).status_code == 403
        assert site.get(url, {"game__script__startswith": "0"}).status_code == 400


def test_staff_who_may_delete_games_and_players_need_no_more_rights(player, clock):
    game, drill = train(player, clock)
    other = UserFactory()
    train(other, clock)
    _, client = staff_with("view_game", "delete_game", "view_user", "delete_user")

    for subject in (game, drill, other):
        assert client.post(page_of(subject, "delete"), {"post": "yes"}).status_code == 302

    assert [model.objects.count() for model in (Game, Drill, SlowBoard)] == [0, 0, 0]
