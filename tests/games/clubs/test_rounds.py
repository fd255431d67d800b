import csv
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.services import delete_player
from games.challenges.models import Challenge
from games.clubs.models import Club, Round
from games.clubs.services import rounds
from games.errors import Refused
from games.models import Game
from games.occasions import free_modes
from games.presenters.wording import mode_rule
from games.services.verification import check_games
from tests.factories import UserFactory
from tests.games.challenges.attempts import browser_of
from tests.games.clubs.factories import MembershipFactory
from tests.games.clubs.rounds import begin_round, finish_round, new_round, page_for, pupil_of, table
from tests.games.services.support import at_once
from tests.games.views.markup import read
from tests.games.views.tab import HTMX, codes
from tests.playing import abandon, board_of, find, finish, miss, wrong_cards


@pytest.fixture
def teacher(db, clock):
    return MembershipFactory(is_organiser=True, player__username="teacher")


@pytest.fixture
def zoe(teacher):
    return pupil_of(teacher.club, "Zoë")


@pytest.fixture
def ada(teacher):
    return MembershipFactory(club=teacher.club, player__username="ada")


@pytest.fixture
def round_(teacher):
    return new_round(teacher)


def faults():
    return [fault for _, found in check_games() for fault in found]


def wall(teacher, round_, **query):
    page = page_for(teacher, f"{round_.get_absolute_url()}projector/", **query)
    return [tile.text for tile in page.by_id("wall").all("li")]


# Starting and closing


@pytest.mark.parametrize("mode", [mode.key for mode in free_modes()])
def test_a_double_press_starts_one_round_in_any_mode(teacher, mode):
    client, url = browser_of(teacher.player), f"{teacher.club.get_absolute_url()}rounds/new/"
    replies = [client.post(url, {"mode": mode, "relaxed": "on"}) for _ in range(2)]
    started = Round.objects.get()
    assert (started.challenge.mode, started.is_relaxed) == (mode, True)
    assert {reply.url for reply in replies} == {started.get_absolute_url()}


@pytest.mark.django_db(transaction=True)
def test_two_organisers_who_press_together_start_one_round(teacher):
    other = MembershipFactory(club=teacher.club, is_organiser=True)
    at_once([lambda: new_round(teacher), lambda: new_round(other)])
    assert Round.objects.count() == 1


def test_the_daily_cannot_be_a_round(teacher):
    with pytest.raises(Refused, match="Daily cannot be"):
        new_round(teacher, "daily")


def test_a_round_that_was_played_is_followed_by_a_fresh_deal(teacher, zoe, round_):
    begin_round(zoe, round_)
    assert new_round(teacher).challenge.deck != round_.challenge.deck


def test_rounds_have_limits_of_their_own(teacher, settings, monkeypatch):
    settings.TERCET_RATE_LIMITS = True
    monkeypatch.setattr("games.challenges.services.CHALLENGES_A_DAY", 0)
    monkeypatch.setattr(rounds, "MOST_OPEN_ROUNDS", 1)
    monkeypatch.setattr(rounds, "ROUNDS_A_DAY", 2)
    first = new_round(teacher)
    with pytest.raises(Refused, match="1 open round"):
        new_round(teacher, "junior")
    rounds.close_round(first)
    rounds.close_round(new_round(teacher))
    with pytest.raises(Refused, match="2 rounds a day"):
        new_round(teacher)


def test_a_round_outlasts_its_organiser_until_another_closes_it(teacher, zoe, ada, round_, clock):
    other = MembershipFactory(club=teacher.club, is_organiser=True)
    delete_player(teacher.player_id)
    call_command("cleanup", stdout=StringIO())
    running = begin_round(zoe, round_)
    browser_of(other.player).post(f"{round_.get_absolute_url()}close/")
    late = browser_of(ada.player).post(f"{round_.get_absolute_url()}play/")
    assert "This round is closed." in read(late, 409).text
    finish(running, clock)
    assert table(ada, round_) == ["1 Zoë 0:20.00"]
    listed = page_for(ada, f"{ada.club.get_absolute_url()}rounds/").by_id("all-rounds")
    assert listed.all("a")[0]["href"] == round_.get_absolute_url()


def test_playing_asks_before_it_ends_a_game_of_another_round(teacher, zoe, round_):
    running = begin_round(zoe, round_)
    client, url = browser_of(zoe.player), f"{new_round(teacher).get_absolute_url()}play/"
    assert "first attempt at another round" in read(client.post(url)).text
    assert client.post(url, {"restart": running.uuid}).url != running.get_absolute_url()


# Who may see and do what


def test_the_table_names_pupils_and_private_members(teacher, zoe, round_, clock):
    quiet = MembershipFactory(club=teacher.club, player__username="quiet", player__is_private=True)
    finish_round(quiet, round_, clock, 3000)
    finish_round(zoe, round_, clock)
    finish_round(zoe, round_, clock, 1500)
    assert table(zoe, round_) == ["1 Zoë You 0:20.00", "2 quiet 0:30.00"]


@pytest.mark.parametrize(
    ("method", "path", "for_members"),
    [
        ("get", "", True),
        ("get", "open/", True),
        ("get", "{id}/", True),
        ("post", "{id}/play/", True),
        ("post", "new/", False),
        ("get", "stuck/", False),
        ("post", "{id}/close/", False),
        ("get", "{id}/projector/", False),
    ],
)
def test_each_route_is_closed_to_others(client, zoe, ada, round_, method, path, for_members):
    url = f"{zoe.club.get_absolute_url()}rounds/{path.format(id=round_.challenge.uuid)}"
    outsider = MembershipFactory(is_organiser=True)
    assert getattr(client, method)(url).url.startswith("/accounts/login/")
    assert getattr(browser_of(outsider.player), method)(url).status_code == 404
    if "{id}" in path:
        borrowed = url.replace(str(zoe.club.uuid), str(outsider.club.uuid))
        assert getattr(browser_of(outsider.player), method)(borrowed).status_code == 404
    for member in (zoe, ada):
        status = getattr(browser_of(member.player), method)(url).status_code
        assert status in ({200, 302} if for_members else {403})


def test_no_challenge_route_or_review_reaches_a_round(ada, round_, clock):
    game, link = finish_round(ada, round_, clock), round_.challenge.get_absolute_url()
    outsider = browser_of(UserFactory())
    for client in (outsider, browser_of(ada.player)):
        for path in ("", "oops", f"against/{game.entry.pk}/"):
            assert client.get(link + path, follow=True).status_code == 404
        for action in ("play", "rematch", "close", "remove"):
            assert client.post(f"{link}{action}/").status_code == 404
        assert link not in client.get("/challenges/").text
    for path in ("", "review/"):
        assert outsider.get(game.get_absolute_url() + path).status_code == 404


def test_a_rounds_game_races_the_leader_and_leads_back_to_the_round(zoe, ada, round_, clock):
    finish_round(zoe, round_, clock)
    game = begin_round(ada, round_)
    assert "Zoë" in page_for(ada, game.get_absolute_url()).by_id("rival").text
    result = page_for(ada, finish(game, clock, 3000).get_absolute_url())
    assert "Zoë beat you" in result.by_id("outcome").text
    assert "You are #2 of 2" in result.by_id("standing").text
    assert result.by_id("next-game")["action"] == f"{round_.get_absolute_url()}play/"


@pytest.mark.parametrize("what_goes", ["membership", "club"])
def test_outside_the_club_a_game_is_whole_and_names_nobody(zoe, ada, round_, clock, what_goes):
    finish_round(zoe, round_, clock)
    game, client = begin_round(ada, round_), browser_of(ada.player)
    (ada if what_goes == "membership" else round_.club).delete()
    call_command("cleanup", stdout=StringIO())
    pages = [client.get(game.get_absolute_url())]
    finish(game, clock)
    pages += [client.get(game.get_absolute_url() + path) for path in ("", "review/")]
    for page in pages:
        assert "Zoë" not in read(page).text
        assert "/rounds/" not in page.text
    assert client.get(round_.challenge.get_absolute_url()).status_code == 404
    assert faults() == []


def test_whoever_leaves_or_is_deleted_drops_off_the_table(teacher, zoe, ada, round_, clock):
    for member in (zoe, ada, teacher):
        finish_round(member, round_, clock)
    ada.delete()
    delete_player(zoe.player_id)
    assert table(teacher, round_) == ["1 teacher You 0:20.00"]
    assert faults() == []


def test_cleanup_removes_a_deleted_clubs_unplayed_deals(round_):
    round_.club.delete()
    call_command("cleanup", stdout=StringIO())
    assert not Challenge.objects.exists()


def test_verifying_finds_a_round_that_a_link_opens(zoe, round_):
    begin_round(zoe, round_)
    Challenge.objects.update(is_by_link=True)
    assert faults() == ["its occasion and its challenge disagree on who may play"]


def test_the_export_marks_a_rounds_games(teacher, ada, round_, clock):
    finish_round(ada, round_, clock)
    finish_round(ada, new_round(teacher, is_relaxed=True), clock)
    text = browser_of(ada.player).get("/stats/games.csv").getvalue().decode("utf-8-sig")
    rows = {(row["practice"].lower(), row["occasion"]) for row in csv.DictReader(StringIO(text))}
    assert rows == {("true", "round"), ("true", "relaxed-round")}


def test_staff_can_close_a_round(client, round_):
    client.force_login(UserFactory(is_staff=True, is_superuser=True))
    assert client.get(f"/admin/clubs/round/{round_.pk}/change/").status_code == 200
    client.post("/admin/clubs/round/", {"action": "close", "_selected_action": round_.pk})
    assert not Challenge.objects.get().is_open


# Relaxed play


def test_a_relaxed_game_has_no_clock_rival_penalty_or_question(teacher, zoe, ada, clock):
    relaxed = new_round(teacher, is_relaxed=True)
    finish_round(ada, relaxed, clock)
    game, client = begin_round(zoe, relaxed), browser_of(zoe.player)
    url = game.get_absolute_url()
    board = read(client.get(url))
    assert "hidden" in board.by_id("clock").attrs
    assert not any(map(board.by_id, ("rival", "split", "confirm-help", "confirm-practice")))
    assert board.by_id("note")["data-cost"] == ""
    claim = {"card": codes(wrong_cards(board_of(game))), "claim_id": "a"}
    assert read(client.post(f"{url}claim/", claim, headers=HTMX)).text.count("3 s") == 0
    client.post(f"{url}hint/", headers=HTMX)
    finish(game, clock, 7000)
    assert (game.miss_count, game.hints.count(), game.time_ms) == (1, 1, 70_000)
    result = read(client.get(url))
    assert result.by_id("ending-title").text == "Well done!"
    assert "Together you have found 20 sets" in result.text
    assert not any(word in result.by_id("game").text for word in ("1:10", "7.00", "miss", "ada"))
    assert table(zoe, relaxed) == ["ada Played", "Zoë You Played"]
    finish_round(teacher, relaxed, clock, 8000)
    assert wall(teacher, relaxed, times="shown")[1:] == ["2 Zoë 1:10.00", "3 teacher 1:20.00"]
    assert faults() == []


def test_a_miss_takes_no_time_from_relaxed_blitz(teacher, zoe):
    relaxed, usual = (new_round(teacher, "blitz", is_relaxed) for is_relaxed in (True, False))
    for one in (relaxed, usual):
        miss(begin_round(zoe, one))
    deadlines = dict(Game.objects.values_list("occasion", "deadline_ms"))
    assert deadlines == {"relaxed-round": 180_000, "round": 177_000}
    assert "ends by itself" in page_for(zoe, "/").text
    assert faults() == []


# Home, the projector and who is stuck


def test_only_a_members_home_polls(zoe, ada):
    assert page_for(zoe, "/").all(having="data-live")
    ada.delete()
    assert not page_for(ada, "/").all(having="data-live")


def test_a_poll_has_no_body_until_something_changes(teacher, zoe, django_assert_max_num_queries):
    client = browser_of(zoe.player)
    seen = {"seen": read(client.get("/")).all(having="data-seen")[0]["data-seen"]}
    new_round(MembershipFactory(is_organiser=True))
    with django_assert_max_num_queries(4):
        assert client.get("/clubs/rounds/", seen, headers=HTMX).status_code == 204
    started = new_round(teacher)
    panel = read(client.get("/clubs/rounds/", seen, headers=HTMX))
    assert [form["action"] for form in panel.all("form")] == [f"{started.get_absolute_url()}play/"]


def test_the_rounds_tab_offers_a_round_to_members_and_the_form_to_organisers(teacher, zoe, round_):
    own, theirs = (page_for(one, f"{one.club.get_absolute_url()}rounds/") for one in (teacher, zoe))
    assert own.by_id("start-round")
    assert not theirs.by_id("start-round")
    actions = [form["action"] for form in theirs.by_id("rounds").all("form")]
    assert actions == [f"{round_.get_absolute_url()}play/"]


def test_the_projector_fills_in_by_result(teacher, zoe, ada, round_, clock):
    assert wall(teacher, round_) == ["ada", "Zoë"]
    finish_round(zoe, round_, clock)
    assert wall(teacher, round_) == ["1 Zoë 0:20.00", "ada"]


def test_a_hidden_projector_is_the_same_whoever_was_faster(teacher, clock):
    pupils = [pupil_of(teacher.club, name) for name in ("Cy", "Al", "Bo", "Di")]
    drawn = []
    for order in (pupils[:3], pupils[2::-1]):
        relaxed = new_round(teacher, is_relaxed=True)
        for place, pupil in enumerate(order, 2):
            assert wall(teacher, relaxed) == ["Al", "Bo", "Cy", "Di"]
            finish_round(pupil, relaxed, clock, 1000 * place)
        url = f"{relaxed.get_absolute_url()}projector/"
        # Starting a round moves the club's revision, which is part of the stamp.
        Club.objects.update(revision=0)
        drawn.append(browser_of(teacher.player).get(url, headers=HTMX).text)
    assert drawn[0] == drawn[1]
    assert wall(teacher, relaxed) == ["✓ Al", "✓ Bo", "✓ Cy", "Di"]
    assert wall(teacher, relaxed, times="shown")[0] == "1 Bo 0:20.00"


def test_an_organiser_sees_who_is_stuck(teacher, round_, clock):
    names = ("Slow", "Wrong", "Fine", "Quit", "Late")
    slow, wrong, fine, quitter, _ = (pupil_of(teacher.club, name) for name in names)
    begin_round(slow, round_)
    clock.advance(seconds=125)
    abandon(begin_round(quitter, round_))
    missing, recovered = begin_round(wrong, round_), begin_round(fine, round_)
    for game in (missing, recovered) * 3:
        miss(game)
    find(recovered)
    page = page_for(teacher, f"{teacher.club.get_absolute_url()}rounds/stuck/")
    groups = page.all(having="data-group")
    assert {group["data-group"]: [one.text for one in group.all("li")] for group in groups} == {
        "stuck": ["Slow no find for 2 minutes · 0 sets", "Wrong 3 misses in a row · 0 sets"],
        "waiting": ["Late"],
        "playing": ["Fine 1 set"],
        "done": ["Quit 0 sets · did not finish"],
    }


def test_a_child_who_plays_again_is_followed_in_the_new_game(teacher, round_, clock):
    names = ("Stuck", "Trying", "Made it", "Keen", "Keen but stuck")
    stuck, trying, made_it, keen, keen_but_stuck = (pupil_of(teacher.club, one) for one in names)
    for pupil in (stuck, stuck, trying, made_it):
        abandon(begin_round(pupil, round_))
    for pupil in (made_it, keen, keen_but_stuck):
        finish_round(pupil, round_, clock)
    for game in [begin_round(stuck, round_), begin_round(keen_but_stuck, round_)] * 3:
        miss(game)
    find(begin_round(trying, round_)), begin_round(keen, round_)
    page = page_for(teacher, f"{teacher.club.get_absolute_url()}rounds/stuck/")
    groups = page.all(having="data-group")
    assert {group["data-group"]: [one.text for one in group.all("li")] for group in groups} == {
        "stuck": [
            "Keen but stuck 3 misses in a row · 0 sets · another try",
            "Stuck 3 misses in a row · 0 sets · another try",
        ],
        "waiting": [],
        "playing": ["Trying 1 set · another try"],
        "done": ["Keen 10 sets", "Made it 10 sets · another try"],
    }
    projector = page_for(teacher, f"{round_.get_absolute_url()}projector/")
    assert projector.by_id("tally").text == "3 of 5 are done"


def test_a_child_who_is_stuck_in_an_earlier_open_round_is_seen_too(teacher, round_, clock):
    left, stuck, moved_on = (pupil_of(teacher.club, name) for name in ("Left", "Stuck", "Moved"))
    begin_round(left, round_)
    clock.advance(seconds=15 * 60)
    game = begin_round(stuck, round_)
    for _ in range(3):
        miss(game)
    begin_round(moved_on, round_)
    clock.advance(seconds=1)
    begin_round(moved_on, new_round(teacher, "junior"))
    page = page_for(teacher, f"{teacher.club.get_absolute_url()}rounds/stuck/")
    groups = page.all(having="data-group")
    assert {group["data-group"]: [one.text for one in group.all("li")] for group in groups} == {
        "stuck": ["Stuck 3 misses in a row · 0 sets · Sprint 10 round"],
        "waiting": ["Left"],
        "playing": ["Moved 0 sets"],
        "done": [],
    }


def test_a_result_leads_with_the_place_and_shows_the_top_of_the_table(teacher, round_, clock):
    for number in range(1, 8):
        last = pupil_of(teacher.club, f"Pupil {number}")
        game = finish_round(last, round_, clock, find_ms=2000 + 100 * number)
    page = page_for(last, game.get_absolute_url())
    assert "You are #7 of 7" in page.by_id("standing").text
    assert [one["href"] for one in page.by_id("standing").all("a")] == [round_.get_absolute_url()]
    assert [row.text[0] for row in page.by_id("entries").all("tr")] == list("123457")


def test_the_form_says_what_each_mode_is(teacher):
    form = page_for(teacher, f"{teacher.club.get_absolute_url()}rounds/").by_id("start-round")
    rules = {one["value"]: one["data-rule"] for one in form.all("input", "data-rule")}
    assert rules == {mode.key: mode_rule(mode) for mode in free_modes()}
    assert rules["classic"] in form.text


def test_queries_stay_flat_as_players_and_rounds_grow(teacher, zoe, ada, round_):
    client, club = browser_of(teacher.player), teacher.club.get_absolute_url()

    def counts(latest):
        own = latest.get_absolute_url()
        for url in ("/", f"{club}rounds/", f"{club}rounds/stuck/", own, f"{own}projector/"):
            with CaptureQueriesContext(connection) as queries:
                read(client.get(url))
            yield len(queries)

    begin_round(zoe, round_)
    few = list(counts(round_))
    second = new_round(teacher, "junior")
    for number in range(4):
        miss(begin_round(pupil_of(teacher.club, f"Pupil {number}"), second))
    assert list(counts(second)) == few
