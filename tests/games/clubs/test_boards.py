import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from games import days
from games.clubs.selectors.leaders import club_board
from games.engine import MODES
from games.models import Best, Game, Period
from games.selectors.leaderboards import PAGE_SIZE, Leaderboard
from games.services.assists import give_hint
from tests.factories import UserFactory
from tests.games.challenges import racing
from tests.games.challenges.attempts import begin_attempt
from tests.games.views.markup import read
from tests.games.views.tab import HTMX
from tests.playing import abandon, begin, find, finish, play

from .crowds import crowd
from .factories import MembershipFactory
from .rounds import finish_round, new_round

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def club(player):
    return MembershipFactory(player=player).club


def join(club, name):
    return MembershipFactory(club=club, pupil=True, pupil_name=name).player


def address(club, query=""):
    return f"{club.get_absolute_url()}leaderboard/?{query}"


def names(page):
    return [cell.text for cell in page.by_id("standings").all("th")]


def leaders(client, club, key):
    return [row.text for row in read(client.get(address(club))).by_id(key).all("tr")]


def find_sets(player, clock, count, find_ms, mode="sprint30", *, hinted=False):
    game = begin(player, mode)
    for _ in range(count):
        clock.advance(ms=find_ms)
        if hinted:
            give_hint(player, game.uuid, None, timezone.now())
        find(game)
    return game


@pytest.mark.parametrize("mode", ["junior", "daily"])
def test_it_ranks_pupils_and_private_members_and_links_only_to_what_opens(
    signed_in, club, clock, mode
):
    pupil = join(club, "<b>小明</b>")
    shy, public, banned = (
        MembershipFactory(club=club, player=UserFactory(username=name, is_private=name == "shy"))
        for name in ("shy", "public", "banned")
    )
    for place, one in enumerate([UserFactory(), banned.player, pupil, shy.player, public.player]):
        play(one, clock, mode, find_ms=2000 + place)
    User.objects.filter(username="banned").update(is_active=False)

    for period in ("day", "week", "all"):
        page = read(signed_in.get(address(club, f"mode={mode}&period={period}")))
        assert names(page) == ["<b>小明</b>", "shy", "public"]
    links = [link["href"] for link in page.by_id("standings").all("a")]
    assert [signed_in.get(link).status_code for link in links] == [200, 200]
    assert "banned" not in page.text
    assert "pupil." not in page.text


def test_todays_daily_is_not_spoilt_and_its_picker_stays_in_the_club(signed_in, club, clock):
    play(MembershipFactory(club=club).player, clock, "daily")
    board = read(signed_in.get(address(club, "mode=daily"))).by_id("leaderboard")
    review = read(signed_in.get(board.by_id("standings").all("a")[-1]["href"]))

    assert "stay secret until the day is over" in review.text
    assert board.all("form")[0]["action"] == address(club).removesuffix("?")
    clock.advance(days=1)
    assert len(names(read(signed_in.get(address(club, "mode=daily&date=2026-03-11"))))) == 1


def test_a_pupil_is_ranked_in_the_club_and_is_told_why_not_on_the_site(client, club, clock):
    pupil = join(club, "Zoë")
    play(pupil, clock, "junior")
    client.force_login(pupil)
    page = read(client.get(address(club, "mode=junior")))

    assert page.by_id("own-rank").text == "You are #1 of 1 player."
    assert "not ranked" not in page.text
    assert [client.get(a["href"]).status_code for a in page.by_id("standings").all("a")] == [200]
    assert "only on your club's boards" in read(client.get("/leaderboards/")).text


def test_every_mode_has_a_board_and_htmx_gets_it_alone(signed_in, club):
    for mode in MODES:
        page = read(signed_in.get(address(club, f"mode={mode}"), headers=HTMX))
        assert page.by_id("leaderboard")
        assert not page.by_id("most-improved")


@pytest.mark.parametrize(
    ("query", "status"), [("mode=x", 400), ("period=x", 400), ("date=%00", 400), ("page=2", 404)]
)
def test_bad_parameters_are_refused(signed_in, club, query, status):
    assert signed_in.get(address(club, query)).status_code == status


def test_it_is_closed_to_everyone_outside(client, club):
    assert client.get(address(club)).status_code == 302
    client.force_login(MembershipFactory(is_organiser=True).player)
    assert client.get(address(club)).status_code == 404


def test_a_slow_child_with_hints_can_be_the_most_practised(signed_in, club, clock):
    slow, quick, idle, quitter, voided = (join(club, name) for name in "ABCDE")
    clock.advance(days=-3)
    find_sets(quick, clock, 5, 50_000)
    clock.advance(days=3)
    find_sets(slow, clock, 3, 40_000, hinted=True)
    find_sets(quick, clock, 10, 2000)
    find_sets(idle, clock, 1, 3_600_000)
    find_sets(voided, clock, 1, 9000)
    Game.objects.filter(player=voided).update(void=True)
    game = begin(quitter)
    clock.advance(minutes=10)
    abandon(game)

    expected = ["1 A 2 min 0 s", "2 C 1 min 0 s", "3 B 0 min 20 s"]
    assert leaders(signed_in, club, "most-practised") == expected


def test_the_viewer_sees_their_own_place_below_the_first_five(signed_in, player, club, clock):
    for name in "ABCDEF":
        find_sets(join(club, name), clock, 1, 9000)
    find_sets(player, clock, 1, 2000)

    rows = leaders(signed_in, club, "most-practised")
    assert [row.split()[0] for row in rows] == ["1"] * 5 + ["7"]


def test_improvement_compares_like_with_like(signed_in, club, clock):
    slow, switcher, hinter, brief = (join(club, name) for name in "ABCD")
    clock.advance(days=-7)
    for one in (slow, switcher, hinter, brief):
        find_sets(one, clock, 20, 40_000)
    clock.advance(days=7)
    find_sets(slow, clock, 20, 30_000)
    find_sets(switcher, clock, 20, 2000, "classic")
    find_sets(hinter, clock, 20, 2000, hinted=True)
    find_sets(brief, clock, 19, 2000)

    assert leaders(signed_in, club, "most-improved") == ["1 A 25% quicker in Sprint 30"]


def test_a_newcomer_can_improve_within_their_first_week(signed_in, club, clock):
    newcomer = join(club, "A")
    for find_ms in (20_000, 10_000):
        find_sets(newcomer, clock, 20, find_ms)
    assert leaders(signed_in, club, "most-improved") == ["1 A 50% quicker in Sprint 30"]


def test_playing_a_known_deal_again_is_practice_but_no_improvement(signed_in, player, club, clock):
    challenge = racing.make(player)
    for find_ms in (20_000, 20_000, 2000, 2000):
        finish(begin_attempt(player, challenge), clock, find_ms)

    assert leaders(signed_in, club, "most-improved") == []
    assert len(leaders(signed_in, club, "most-practised")) == 1


def test_its_queries_do_not_grow_with_the_club(signed_in, club, clock):
    counts = []
    for newcomers in (1, 4):
        for _ in range(newcomers):
            play(join(club, "A"), clock, "junior")
        signed_in.get(address(club))
        with CaptureQueriesContext(connection) as queries:
            signed_in.get(address(club, "mode=junior"))
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_clubs_board_ranks_and_breaks_ties_as_the_sites_does():
    made = crowd(PAGE_SIZE + 4, latecomers=1)
    Best.objects.filter(player__in=[one.player_id for one in made.pupils[-4:]]).update(score=1)
    board = club_board(made.teacher.club, MODES["sprint10"], Period.ALL, days.today())
    plain = Leaderboard.of(board.mode, board.period, board.starts_on, board.audience)

    assert board.size == PAGE_SIZE + 2
    for number in (1, 2, 3):
        assert board.page(number)[0] == plain.page(number)[0]
    for pupil in made.pupils:
        own = board.standing_of(pupil.player_id)
        assert own == plain.standing_of(pupil.player_id)
        assert board.around(own) == plain.around(own)
    assert board.standing_of(made.latecomers[0].player_id) is None

    made.pupils[0].player.bests.all().delete()
    assert board.standing_of(made.pupils[0].player_id) is None
    assert len(board.page(1)[0]) == PAGE_SIZE - 1


def test_the_boards_open_on_the_mode_that_the_club_plays(club, signed_in, clock):
    def opened(query=""):
        return read(signed_in.get(address(club, query))).by_id("mode-chooser").all("b")[0].text

    zoe = join(club, "Zoë")
    play(UserFactory(), clock, "sprint10")
    assert opened() == "Classic"
    member = zoe.memberships.get()
    for _ in range(2):
        finish_round(member, new_round(member, "sprint10"), clock)
    assert opened() == "Sprint 10"
    play(zoe, clock, "junior")
    assert opened() == "Junior"
    assert opened("mode=classic") == "Classic"
