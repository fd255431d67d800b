"""An organiser follows one member, and reviews a pupil's games."""

import pytest
from django.utils import timezone

from games.clubs.selectors.progress import page_about
from games.clubs.services import members
from games.clubs.services.rounds import close_round
from games.training.models import Drill
from games.training.presenters.page import present_train_page
from tests.factories import UserFactory
from tests.games.challenges import racing
from tests.games.challenges.attempts import begin_attempt, browser_of
from tests.games.views.markup import read
from tests.playing import abandon, begin, find, finish, miss, play

from .crowds import crowd
from .factories import MembershipFactory
from .rounds import finish_round, new_round, page_for, pupil_of
from .test_crowds import cost_of

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def teacher():
    return MembershipFactory(is_organiser=True)


@pytest.fixture
def pupil(teacher):
    return pupil_of(teacher.club, "Zoë <b>")


def review_of(game):
    return f"{game.get_absolute_url()}review/"


def links(element):
    return [link["href"] for link in element.all("a")]


def pace(page):
    return [row.text for row in page.by_id("pace").all("tr")[1:]]


def shows_cards(viewer, game):
    reply = browser_of(viewer.player).get(review_of(game))
    assert reply.status_code == 200
    return reply.context["step"] is not None


def test_progress_leads_to_a_pupils_pace_rounds_and_games(teacher, pupil, clock):
    played = finish_round(pupil, new_round(teacher), clock, 6000)
    clock.advance(days=1)
    new_round(teacher, "classic")
    free = play(pupil.player, clock, "sprint10", 4000)

    progress = page_for(teacher, f"{teacher.club.get_absolute_url()}progress/")
    page = page_for(teacher, progress.by_id(f"member-{pupil.pk}")["href"])

    assert page.all("h2")[0].text == "Zoë <b>"
    assert "Zoë" not in page.all("title")[0].text
    assert pace(page) == ["11 Mar 2026 6.00 s", "12 Mar 2026 4.00 s"]
    assert [row.text for row in page.by_id("member-rounds").all("tr")[1:]] == [
        "Classic round Not played 12 Mar 2026",
        "Sprint 10 round 1:00.00 11 Mar 2026",
    ]
    assert links(page.by_id("member-games")) == [review_of(free), review_of(played)]


def test_an_organiser_reviews_a_pupils_game_even_unfinished(teacher, pupil):
    game = begin(pupil.player)
    find(game)
    client = browser_of(teacher.player)
    assert client.get(review_of(game)).status_code == 404
    abandon(game)

    page = read(client.get(game.get_absolute_url(), follow=True))
    assert "By Zoë <b>" in page.text
    assert page_about(pupil) in links(page)
    assert shows_cards(teacher, game)
    assert "Only the pupil and the club's organisers" in page_for(pupil, review_of(game)).text
    assert client.post(f"{game.get_absolute_url()}challenge/").status_code == 404


def test_the_advice_is_what_train_tells_the_pupil(teacher, pupil, clock):
    for find_ms in range(3000, 3900, 100):
        game = begin(pupil.player)
        miss(game)
        finish(game, clock, find_ms)
    lead = present_train_page(pupil.player, None).lead
    advice = page_for(teacher, page_about(pupil)).by_id("advice")
    assert advice["data-advice"] == lead.advice != "more-games"
    assert " ".join(lead.sentence.split()) in advice.text


def test_a_child_who_only_plays_relaxed_has_figures_a_pace_and_reviews(teacher, pupil, clock):
    for find_ms in (9000, 5000):
        round_ = new_round(teacher, is_relaxed=True)
        game = finish_round(pupil, round_, clock, find_ms)
        close_round(round_)
    page = page_for(teacher, page_about(pupil))
    assert "Typical find 7.00 s" in page.by_id("member-figures").text
    assert [row[-6:] for row in pace(page)] == ["9.00 s", "5.00 s"]
    assert page.by_id("advice")["data-advice"] == "more-games"
    assert review_of(game) in links(page.by_id("member-games"))


def test_an_own_account_shows_only_what_joining_said(teacher, clock):
    friend = UserFactory(is_private=True)
    play(friend, clock, "sprint10", 30_000)
    clock.advance(days=7)
    member = MembershipFactory(club=teacher.club, player=friend)
    games = [finish_round(member, new_round(teacher), clock, 6000)]
    games.append(play(friend, clock, "sprint10", 4000))
    clock.advance(days=7)
    games.append(play(friend, clock, "sprint10", 3000))

    page = page_for(teacher, page_about(member))
    assert pace(page) == ["22 Mar 2026 5.00 s", "25 Mar 2026 3.00 s"]
    assert "1:00.00" in page.by_id("member-rounds").text
    assert page.by_id("advice") is None
    client = browser_of(teacher.player)
    for game in games:
        assert review_of(game) not in links(page)
        assert client.get(review_of(game)).status_code == 404


def test_nobody_else_finds_the_page_the_games_or_the_name(teacher, pupil, clock):
    game, club = play(pupil.player, clock, "sprint10"), teacher.club
    removed, stepped_down = MembershipFactory.create_batch(2, club=club, is_organiser=True)
    assert shows_cards(removed, game)
    members.remove(teacher, removed)
    members.step_down(stepped_down)
    stranger = MembershipFactory(is_organiser=True)
    MembershipFactory(club=club, player=stranger.player)
    others = (removed, stepped_down, stranger, pupil_of(club, "Ben"), MembershipFactory())
    for other in others:
        other.player.refresh_from_db()
        client = browser_of(other.player)
        for url in (page_about(pupil), game.get_absolute_url(), review_of(game)):
            reply = client.get(url)
            assert reply.status_code == 404
            assert "Zoë" not in reply.text
    by_own_club = f"{stranger.club.get_absolute_url()}members/{pupil.pk}/"
    assert browser_of(stranger.player).get(by_own_club).status_code == 404


def test_todays_daily_stays_secret_until_the_day_is_over(teacher, pupil, clock):
    game = play(pupil.player, clock, "daily")
    assert not shows_cards(teacher, game)
    clock.advance(days=1)
    assert shows_cards(teacher, game)


def test_an_open_round_and_a_challenge_stay_secret_until_played(teacher, pupil, clock):
    round_ = new_round(teacher)
    in_round = finish_round(pupil, round_, clock)
    attempt = finish(begin_attempt(pupil.player, racing.make(UserFactory())), clock)
    assert not shows_cards(teacher, in_round)
    assert not shows_cards(teacher, attempt)
    finish_round(teacher, round_, clock)
    assert shows_cards(teacher, in_round)


def test_a_closed_round_is_no_secret(teacher, pupil, clock):
    round_ = new_round(teacher)
    game = finish_round(pupil, round_, clock)
    close_round(round_)
    assert shows_cards(teacher, game)


def test_a_drill_that_repeats_boards_keeps_them_for_its_player(teacher, pupil):
    browser_of(pupil.player).post("/train/new/", {"drill": "third"})
    game = pupil.player.games.get()
    pupil.player.games.update(started_at=timezone.now())
    abandon(game)
    assert shows_cards(teacher, game)
    Drill.objects.update(retried=[None, 1])
    assert not shows_cards(teacher, game)
    assert shows_cards(pupil, game)


def test_its_queries_grow_with_neither_the_club_nor_the_games(clock):
    def cost(made, games):
        for _ in range(games):
            finish_round(made.pupils[0], new_round(made.teacher), clock)
        return cost_of(browser_of(made.teacher.player).get, page_about(made.pupils[0]))[0]

    assert cost(crowd(3), 1) == cost(crowd(30), 3)
