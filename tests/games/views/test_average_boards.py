"""Boards of averages, and both kinds of board against a calculation that shares no code."""

from datetime import timedelta
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import services as accounts
from accounts.models import User
from games.models import Best, Game
from games.occasions import RELAXED
from games.selectors import leaderboards
from games.services import moderation
from games.services.guests import adopt_guest
from games.services.lifecycle import new_game, start_game
from games.services.verification import check_bests
from tests.factories import UserFactory
from tests.games.admin.support import count_queries
from tests.games.clubs.factories import MembershipFactory
from tests.games.selectors.histories import SPRINT, blitz, one_find_in, practice, sprints
from tests.games.views.markup import read
from tests.playing import abandon, begin, finish, play

pytestmark = pytest.mark.usefixtures("db", "clock")

AVERAGES = "/leaderboards/?mode=sprint10&by=average"


def table(client, url=AVERAGES):
    """The name and the figure of each row."""
    body = read(client.get(url)).by_id("standings")
    return [
        (row.all("th")[0].text.split()[0], (row.all("summary") or row.all("td")[1:])[0].text)
        for row in (body.all("tr") if body else ())
    ]


def only(game):
    return Game.objects.filter(pk=game.pk)


@pytest.fixture
def ada():
    return UserFactory(username="ada")


def test_a_stranger_opens_the_five_games_but_is_not_led_to_one_that_is_private(client, ada, clock):
    games = sprints(ada, clock, 20, 70, 30, 20)
    assert table(client) == []
    (given_up,) = sprints(ada, clock, None)
    assert table(client) == [("ada", "0:40.00")]
    response = client.get(AVERAGES)
    run = read(response).by_id("standings").all("ol")[0]
    shown = ["0:20.00", "1:10.00", "0:30.00", "0:20.00", "Did not finish"]
    assert [one.text for one in run.all("li")] == shown
    assert [one.text for one in run.all("li", "class")] == ["0:20.00", "Did not finish"]
    links = [link["href"] for link in run.all("a")]
    assert links == [f"/games/{game.uuid}/review/" for game in games]
    assert {client.get(link).status_code for link in links} == {200}
    assert str(given_up.uuid) not in response.text + client.get("/players/ada/").text


def test_a_restart_completes_an_average(client, ada, clock):
    sprints(ada, clock, 10, 20, 30, 40)
    one_find_in(ada, clock)
    begin(ada, SPRINT.key)
    assert table(client) == [("ada", "0:30.00")]


def test_a_day_or_a_week_needs_all_five_games(client, ada, clock):
    def boards():
        return [table(client, f"{AVERAGES}&period={one}") for one in ("day", "week", "all")]

    sprints(ada, clock, 10, 10, 10, 10)
    clock.advance(days=7)
    sprints(ada, clock, 20, 20)
    assert boards() == [[], [], [("ada", "0:10.00")]]
    clock.advance(days=1)
    sprints(ada, clock, 20, 30, 30, 30, 30)
    assert boards() == [[("ada", "0:30.00")], [("ada", "0:23.33")], [("ada", "0:10.00")]]


def test_blitz_ranks_more_finds_higher(client, ada, clock):
    for player, counts in ((UserFactory(username="bea"), (1, 2, 2, 2, 9)), (ada, (1, 2, 2, 3, 3))):
        for finds in counts:
            blitz(player, clock, finds)
    client.force_login(ada)
    url = "/leaderboards/?mode=blitz&by=average"
    assert table(client, url) == [("ada", "2.3 sets"), ("bea", "2 sets")]
    assert read(client.get(url)).by_id("own-gap").text == "You lead by 0.3 sets."


def test_the_daily_keeps_its_one_board_and_a_bad_ranking_is_named(client, ada, clock):
    play(ada, clock, "daily")
    assert table(client, "/leaderboards/?mode=daily&by=average") == [("ada", "0:12.00")]
    assert "Choose one of single, average" in read(client.get("/leaderboards/?by=mean"), 400).text


def test_a_game_that_fell_due_unnoticed_takes_its_place_among_later_ones(ada, clock):
    overdue = one_find_in(ada, clock)
    only(overdue).update(occasion="relaxed")
    sprints(ada, clock, 10, 20, 30, 40, 50)
    middle = ada.games.ranked().order_by("ended_at")[2].ended_at
    only(overdue).update(expires_at=middle + timedelta(seconds=1))
    abandon(overdue)
    assert overdue.pk in ada.bests.get(ranked_by="average", period="all").run
    assert check_bests(ada.pk) == []


def test_deleting_an_unfinished_game_joins_the_games_beside_it(client, ada, clock):
    games = sprints(ada, clock, 10, 20, None, None, 30, 40)
    assert table(client) == []
    moderation.delete_games(only(games[2]))
    assert table(client) == [("ada", "0:30.00")]


def test_a_guests_games_join_the_run_of_the_account(client, ada, clock):
    guest = UserFactory(guest=True)
    sprints(ada, clock, 10, 20, 30, 40)
    sprints(guest, clock, None)
    adopt_guest(guest, ada)
    assert table(client) == [("ada", "0:30.00")]


def test_a_game_that_a_sign_in_ends_completes_an_average(client, ada, clock):
    guest = UserFactory(guest=True)
    sprints(ada, clock, 10, 20, 30, 40)
    one_find_in(ada, clock)
    one_find_in(guest, clock)
    adopt_guest(guest, ada)
    assert table(client) == [("ada", "0:30.00")]


def test_a_club_sees_a_pupils_five_results_and_no_game_of_theirs(client, ada, clock):
    club = MembershipFactory(player=ada).club
    pupil = MembershipFactory(club=club, pupil=True, pupil_name="Zoë").player
    games = sprints(pupil, clock, 10, 20, 30, 40, 50)
    sprints(UserFactory(username="outsider"), clock, 10, 10, 10, 10, 10)
    client.force_login(ada)
    url = f"{club.get_absolute_url()}leaderboard/?mode=sprint10&by=average"
    assert table(client, url) == [("Zoë", "0:30.00")]
    assert table(client) == [("outsider", "0:10.00")]
    response = client.get(url)
    assert len(read(response).by_id("standings").all("li")) == 5
    assert not any(str(game.uuid) in response.text for game in games)
    assert "play five games in a row" in response.text


def test_a_wrong_average_is_reported_and_rebuilt(client, ada, clock):
    sprints(ada, clock, 10, 20, 30, 40, 50)
    Best.objects.filter(ranked_by="average", period="all").update(run=[1, 2])
    assert check_bests(ada.pk) == ["the best average for sprint10, all from 1970-01-01, is wrong"]
    call_command("verify_games", "--rebuild")
    assert check_bests(ada.pk) == []


def test_a_new_time_zone_can_split_a_days_average(ada, clock, settings):
    clock.move_to(timezone.now().replace(hour=18, minute=26))
    sprints(ada, clock, 10, 20, 30, 40, 50)
    settings.TIME_ZONE = "Asia/Kolkata"
    with pytest.raises(CommandError):
        call_command("verify_games")
    call_command("verify_games", "--rebuild")
    assert {best.period for best in ada.bests.filter(ranked_by="average")} == {"week", "all"}


def test_games_from_before_the_upgrade_count(client, ada, clock, transactional_db):
    sprints(ada, clock, 10, 20, None, 30, 40)
    sprints(UserFactory(is_private=True), clock, 10, 10, 10, 10, 10)
    MigrationExecutor(connection).migrate([("games", "0008_narrowing_hints")])
    call_command("migrate", verbosity=0)
    assert table(client) == [("ada", "0:30.00")]
    call_command("verify_games")


def test_a_game_that_improves_nothing_writes_no_best(ada, clock):
    sprints(ada, clock, 10, 10, 10, 10, 10)
    with CaptureQueriesContext(connection) as queries:
        sprints(ada, clock, 20)
    assert [one["sql"].split()[0] for one in queries if "games_best" in one["sql"]] == ["SELECT"]


def test_query_counts_stay_flat_as_the_board_fills(client, ada, clock):
    sprints(ada, clock, 10, 10, 10, 10, 10)
    before = count_queries(client, AVERAGES)
    sprints(UserFactory(), clock, 20, 20, 20, 20, 20)
    assert count_queries(client, AVERAGES) == before


@pytest.mark.parametrize(
    ("seconds", "near", "gap"),
    [
        (9, [], "You lead by 1.00 s."),
        (10, [], "You are level with #1. A tie goes to whoever was first."),
        (23, ["2", "3", "4"], "You are 3.00 s behind #2."),
        (45, ["3", "4"], "You are 15.00 s behind #3."),
    ],
)
def test_the_viewer_is_shown_among_their_neighbours_with_the_gap(
    signed_in, player, clock, monkeypatch, seconds, near, gap
):
    monkeypatch.setattr(leaderboards, "PAGE_SIZE", 2)
    for length in (10, 20, 30):
        sprints(UserFactory(), clock, length)
    sprints(UserFactory(is_private=True), clock, 22)
    sprints(player, clock, seconds)
    first, second = (read(signed_in.get(f"/leaderboards/?mode=sprint10&page={n}")) for n in (1, 2))
    assert [page.by_id("own-gap").text for page in (first, second)] == [gap, gap]
    neighbours = first.by_id("neighbours")
    assert [row.text[0] for row in (neighbours.all("tr")[1:] if neighbours else ())] == near


class Diary:
    """What each player did, noted as they did it. Nothing is read back from the games."""

    def __init__(self, clock, random):
        self.clock, self.random, self.entries = clock, random, []

    def play(self, player, kind):
        seconds, counts = self.random.choice((12, 15, 15, 21, 30)), True
        if kind == "finished":
            (game,) = sprints(player, self.clock, seconds)
        elif kind == "held":
            (game,), seconds, counts = sprints(player, self.clock, 2), 2, False
        elif kind == "given up":
            (game,), seconds = sprints(player, self.clock, None), None
        elif kind == "helped":
            game, seconds = practice(player, self.clock, after_a_find=True), None
        elif kind == "practice":
            game, counts = practice(player, self.clock), False
        else:
            dealt = new_game(player, SPRINT, occasion=RELAXED)
            game, counts = finish(start_game(player, dealt.uuid).game, self.clock, 800), False
        entry = {"game": game, "kind": kind, "seconds": seconds, "counts": counts}
        self.entries.append(entry | {"name": player.username, "day": timezone.now().date()})

    def board(self, names, by, since):
        bests = []
        for name in names:
            own = [
                (place, one["seconds"])
                for place, one in enumerate(self.entries)
                if one["name"] == name and one["counts"] and one["day"] >= since
            ]
            if by == "single":
                results = [(100 * seconds, place) for place, seconds in own if seconds]
            else:
                results = []
                for end in range(5, len(own) + 1):
                    times = sorted(seconds for _, seconds in own[end - 5 : end] if seconds)
                    if len(times) >= 4:
                        results.append((100 * sum(times[1:4]) // 3, own[end - 1][0]))
            if results:
                bests.append((*min(results), name))
        return [(name, f"0:{best // 100:02}.{best % 100:02}") for best, _, name in sorted(bests)]


@pytest.mark.slow
def test_both_kinds_of_board_match_a_separate_calculation(client, clock):
    random, admin = Random(1), UserFactory(admin=True)
    players = [UserFactory(username=name) for name in ("ada", "bea", "cy")]
    club = MembershipFactory(player=admin).club
    for player in players[1:]:
        MembershipFactory(club=club, player=player)
    client.force_login(admin)
    diary, public, members = Diary(clock, random), {"ada", "bea", "cy"}, {"bea", "cy"}
    audiences = {"/leaderboards/": public, f"{club.get_absolute_url()}leaderboard/": members}
    filled = set()

    def check():
        today = timezone.now().date()
        monday = today - timedelta(days=today.weekday())
        for period, since in {"day": today, "week": monday, "all": today.min}.items():
            for by in ("single", "average"):
                for path, names in audiences.items():
                    expected = diary.board(names, by, since)
                    assert (
                        table(client, f"{path}?mode=sprint10&by={by}&period={period}") == expected
                    )
                    filled.update([(period, by)] if expected else [])
        assert [check_bests(player.pk) for player in players] == [[]] * 3

    odd = ["given up", "held", "helped", "practice", "relaxed", "given up", "held", "given up"]
    for gap, kinds in ((0, odd[:3]), (6, odd[3:6]), (1, odd[6:])):
        clock.advance(days=gap)
        turns = [(player, "finished") for player in players for _ in range(4)]
        turns += [(random.choice(players), kind) for kind in kinds * 2]
        for player, kind in random.sample(turns, len(turns)):
            diary.play(player, kind)
        check()

    counted = random.sample([one for one in diary.entries if one["counts"]], 6)
    held = [one for one in diary.entries if one["kind"] == "held"]
    for entries, counts, rule in (
        (counted[:4], False, lambda games: moderation.void(games, admin, "-")),
        (held, True, lambda games: moderation.approve(games, admin, "-")),
        (counted[:2], True, lambda games: moderation.restore(games, admin, "-")),
        (counted[4:], False, moderation.delete_games),
    ):
        for entry in entries:
            rule(only(entry["game"]))
            entry["counts"] = counts
        check()

    players[1].is_private = True
    players[1].save()
    accounts.ban(User.objects.filter(username="cy"), admin, "-")
    public -= {"bea", "cy"}
    members -= {"cy"}
    check()
    assert len(filled) == 6
