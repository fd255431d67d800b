import codecs
import csv
import io
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from games.clubs.presenters.progress import SORTS
from games.clubs.selectors.kept import KEPT_FOR_S, LARGE_CLUB
from games.clubs.selectors.latest import LATEST_GAMES
from games.clubs.selectors.progress import trend_of
from games.engine import parse_code
from games.models import Game
from games.services.assists import give_hint
from tests.factories import UserFactory
from tests.games.challenges import racing
from tests.games.challenges.attempts import begin_attempt, browser_of
from tests.games.views.markup import read
from tests.games.views.tab import HTMX
from tests.playing import abandon, begin, claim, find, miss

from .crowds import crowd
from .factories import MembershipFactory
from .rounds import begin_round, new_round, pupil_of
from .test_boards import find_sets, join

pytestmark = pytest.mark.usefixtures("db", "clock")

WRONG_IN_SHADING = tuple(map(parse_code, ["0000", "1100", "2210"]))


@pytest.fixture
def club(player):
    return MembershipFactory(player=player, is_organiser=True).club


def table(client, club, query=""):
    page = read(client.get(f"{club.get_absolute_url()}progress/?{query}"))
    rows = page.by_id("members-progress").all("tr")[1:]
    return {row.all("th")[0].text: [cell.text for cell in row.all("td")] for row in rows}


def download(client, club):
    return client.get(f"{club.get_absolute_url()}progress.csv")


def cells(response):
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


def test_a_hinted_unfinished_game_gives_every_figure(signed_in, player, club, clock):
    pupil = join(club, "Zoë")
    game = begin(pupil, top=WRONG_IN_SHADING)
    claim(game, WRONG_IN_SHADING)
    for _ in range(2):
        give_hint(pupil, game.uuid, None, timezone.now())
    for seconds in (4, 90, 6):
        clock.advance(seconds=seconds)
        find(game)

    assert table(signed_in, club) == {
        "Zoë": [
            *("1", "6.00 s Classic", "Too early to say", "75%", "2", "Shading"),
            "11 Mar 2026, 12:00 UTC",
        ],
        player.username: ["0", *"\N{EN DASH}" * 3, "0", "\N{EN DASH}", "Not yet"],
    }
    assert cells(download(signed_in, club))[1:] == [
        [player.username, "0", "", "", "", "", "0", "", ""],
        ["Zoë", "1", "6000", "Classic", "", "75", "2", "Shading", "2026-03-11 12:00+00:00"],
    ]


def test_a_time_in_the_file_has_the_offset_of_the_sites_zone(signed_in, club, clock, settings):
    settings.TIME_ZONE = "Asia/Kolkata"
    find_sets(join(club, "Zoë"), clock, 1, 2000)
    assert cells(download(signed_in, club))[-1][-1] == "2026-03-11 17:30+05:30"


def test_only_games_tried_since_joining_this_club_count(signed_in, club, clock):
    friend = UserFactory(username="friend")
    MembershipFactory(player=friend)
    miss(find_sets(friend, clock, 1, 50_000))
    clock.advance(seconds=1)
    MembershipFactory(club=club, player=friend)
    abandon(begin(friend))
    Game.objects.filter(pk=find_sets(friend, clock, 2, 50_000).pk).update(void=True)
    give_hint(friend, begin(friend).uuid, None, timezone.now())
    attempt = begin_attempt(friend, racing.make(friend))
    clock.advance(seconds=3)
    find(attempt)

    games, find_time, _, accuracy, hints, *_ = table(signed_in, club)["friend"]
    assert (games, find_time[:4], accuracy, hints) == ("2", "3.00", "100%", "1")


def test_a_drill_counts_and_its_hint_is_one_hint(signed_in, client, club, clock):
    signed_in.post("/train/new/", {"drill": "feature"})
    game = Game.objects.get()
    signed_in.post(f"{game.get_absolute_url()}start/")
    give_hint(game.player, game.uuid, None, timezone.now())
    clock.advance(seconds=5)
    find(game)

    (row,) = table(signed_in, club).values()
    assert row[:5] == ["1", "5.00 s One set", "Too early to say", "100%", "1"]


def test_all_games_are_counted_and_the_rest_is_from_the_latest(signed_in, club, clock):
    pupil = join(club, "A")
    miss(find_sets(pupil, clock, 1, 2000, hinted=True))
    for _ in range(LATEST_GAMES):
        find_sets(pupil, clock, 1, 2000)

    games, _, _, accuracy, hints, *_ = table(signed_in, club)["A"]
    assert (games, accuracy, hints) == (str(LATEST_GAMES + 1), "100%", "0")


def test_the_trend_is_not_fooled_by_a_change_of_mode(signed_in, club, clock):
    learner, switcher = join(club, "A"), join(club, "B")
    for one in (learner, switcher):
        find_sets(one, clock, 21, 20_000)
    find_sets(learner, clock, 21, 15_000)
    find_sets(switcher, clock, 20, 5000, "classic")

    rows = table(signed_in, club)
    assert rows["A"][2] == "25% quicker"
    assert rows["B"][1:3] == ["20.00 s Sprint 30", "Too early to say"]


def test_luck_is_seldom_called_a_trend_and_a_real_change_mostly_is():
    random = Random(1)

    def trends(change):
        paces = [10_000] * 50 + [10_000 * change] * 50
        runs = ([round(ms * random.lognormvariate(0, 0.7)) for ms in paces] for _ in range(400))
        return [trend_of(run) for run in runs]

    assert sum(trend != 0 for trend in trends(1)) < 0.08 * 400
    assert sum(trend < 0 for trend in trends(0.5)) > 0.9 * 400


def test_it_sorts_by_any_column_with_the_unknown_last(signed_in, player, club, clock):
    for name, find_ms in (("a", 9000), ("B", 10_000), ("c", 2000)):
        find_sets(join(club, name), clock, 1, find_ms)
    own = player.username

    assert list(table(signed_in, club)) == ["a", "B", "c", own]
    assert list(table(signed_in, club, "sort=time")) == ["c", "a", "B", own]
    assert list(table(signed_in, club, "sort=-time")) == ["B", "a", "c", own]
    assert {len(table(signed_in, club, f"sort={sort}")) for sort in SORTS} == {4}
    assert signed_in.get(f"{club.get_absolute_url()}progress/?sort=x").status_code == 400


def test_the_banned_have_no_row(signed_in, player, club, clock):
    banned = MembershipFactory(club=club).player
    find_sets(banned, clock, 1, 2000)
    User.objects.filter(pk=banned.pk).update(is_active=False)
    assert list(table(signed_in, club)) == [player.username]


@pytest.mark.parametrize("page", ["progress/", "progress.csv"])
def test_it_is_for_the_clubs_own_organisers(client, club, page):
    path = club.get_absolute_url() + page
    assert client.get(path).status_code == 302
    for visitor, status in (
        (MembershipFactory(is_organiser=True).player, 404),
        (MembershipFactory(club=club).player, 403),
        (join(club, "A"), 403),
    ):
        client.force_login(visitor)
        assert client.get(path).status_code == status


def test_names_reach_a_spreadsheet_as_text(signed_in, player, club):
    plain = {"Zoë", "小明", "ليلى", 'Lee, "Al"', "Anne-Marie"}
    risky = {"=1+1", "+x", "-x", "@x", "\t=1", "\r=1", " =1", "\N{FULLWIDTH EQUALS SIGN}1"}
    for name in plain | risky:
        join(club, name)
    response = download(signed_in, club)

    assert response.content.startswith(codecs.BOM_UTF8 + b"name,games,")
    names = {row[0] for row in cells(response)[1:]}
    assert names == plain | {f"'{name}" for name in risky} | {player.username}


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ('../Class "4"\r\n;B', 'filename="class-4-b-progress-2026-03-11.csv"'),
        ("???", 'filename="progress-2026-03-11.csv"'),
        ("小", "filename*=utf-8''%E5%B0%8F-progress-2026-03-11.csv"),
    ],
)
def test_the_file_has_a_safe_name(signed_in, player, name, header):
    club = MembershipFactory(player=player, is_organiser=True, club__name=name).club
    assert download(signed_in, club)["Content-Disposition"] == f"attachment; {header}"


def test_its_queries_grow_with_neither_members_nor_games(signed_in, club, clock):
    counts = []
    for size in (1, 3):
        for pupil in [join(club, "A") for _ in range(size)] * size:
            miss(find_sets(pupil, clock, 1, 2000, hinted=True))
        table(signed_in, club)
        with CaptureQueriesContext(connection) as queries:
            table(signed_in, club)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_table_follows_a_round(signed_in, club, clock):
    pupil, round_ = pupil_of(club, "Zoë"), new_round(club.memberships.get(is_organiser=True))
    page = read(signed_in.get(f"{club.get_absolute_url()}progress/?sort=-games"))
    (live,) = page.by_id("progress").all(having="data-live")

    def poll(panel):
        seen = panel.all(having="data-seen")[0]["data-seen"]
        return signed_in.get(f"{live['hx-get']}&seen={seen}", headers=HTMX)

    assert poll(live).status_code == 204
    game = begin_round(pupil, round_)
    clock.advance(seconds=3)
    find(game)
    panel = read(poll(live))
    assert panel.all("tr")[1].text.startswith("Zoë 1 3.00 s")
    assert panel.by_id("sort-games")["href"] == "?sort=games#progress-title"
    assert poll(panel).status_code == 204
    miss(game)
    assert "50%" in read(poll(panel)).all("tr")[1].text


def test_a_large_club_keeps_its_order_a_while_but_not_its_figures(clock):
    made = crowd(LARGE_CLUB + 1)
    client, club = browser_of(made.teacher.player), made.teacher.club
    assert next(iter(table(client, club, "sort=-games"))) == "Pupil 1"
    for pupil in (made.pupils[1], made.pupils[-1], made.pupils[-1]):
        find_sets(pupil.player, clock, 1, 1000)
    kept = table(client, club, "sort=-games")
    assert (next(iter(kept)), kept["Pupil 2"][0]) == ("Pupil 2", "2")
    assert made.pupils[-1].name not in kept
    clock.advance(seconds=KEPT_FOR_S + 1)
    assert next(iter(table(client, club, "sort=-games"))) == made.pupils[-1].name
