import pytest
from django.db import IntegrityError
from django.test import Client

from accounts.models import User
from games.challenges import services
from games.challenges.models import Entry
from games.models import Best, Game
from games.services import moderation
from games.services.guests import adopt_guest
from tests.factories import PASSWORD, UserFactory
from tests.games.challenges.attempts import (
    attempt,
    begin_attempt,
    browser_of,
    challenge_by,
    page_of,
    send,
    table,
)
from tests.games.services.support import hint, pause, resume
from tests.games.views.markup import read
from tests.games.views.tab import HTMX
from tests.playing import abandon, begin, finish

ADA = "ada 0:50.00"


def test_only_a_first_attempt_goes_on_the_table(bob, challenge, clock):
    attempt(bob, challenge, clock, 6000)
    attempt(bob, challenge, clock, 2000)
    assert table(challenge) == [f"1 {ADA}", "2 bob 1:00.00"]
    with pytest.raises(IntegrityError):
        Entry.objects.create(challenge=challenge, player=bob)


def test_an_attempt_is_spent_when_its_cards_are_turned_up(bob, challenge, clock):
    abandon(services.start_attempt(bob, challenge))
    assert table(challenge) == [f"1 {ADA}"]
    abandon(begin_attempt(bob, challenge))
    attempt(bob, challenge, clock)
    assert table(challenge)[1].endswith("bob Did not finish")


def test_no_attempt_reaches_bests_or_averages(bob, challenge, clock):
    assert attempt(bob, challenge, clock).practice
    assert not Best.objects.filter(player=bob).exists()
    assert not bob.games.attempts().exists()


@pytest.mark.parametrize("helps", [[hint], [pause, resume]])
def test_a_hint_or_the_shortest_pause_marks_an_entry(bob, challenge, clock, helps):
    game = begin_attempt(bob, challenge)
    for use in helps:
        use(game)
    finish(game, clock)
    assert table(challenge) == [f"1 {ADA}", "2 bob Hint or pause 0:20.00"]


def test_a_hint_in_practice_marks_nothing(ada, challenge):
    hint(begin_attempt(ada, challenge))
    assert table(challenge) == [f"1 {ADA}"]


def test_an_implausible_first_attempt_is_held_until_approved(bob, challenge, clock):
    assert attempt(bob, challenge, clock, 100).held
    assert not attempt(bob, challenge, clock, 100).held
    assert table(challenge)[1].endswith("bob Held for review")
    assert page_of(challenge).by_id("to-beat").text == "0:50.00"
    assert moderation.approve(bob.games.all(), UserFactory(admin=True), "Seen") == 1
    assert table(challenge) == ["1 bob 0:01.00", f"2 {ADA}"]
    assert not Best.objects.filter(player=bob).exists()


def test_playing_again_resumes_a_first_attempt_even_if_asked_to_restart(bob, challenge):
    game, client = begin_attempt(bob, challenge), browser_of(bob)
    for fields in ({}, {"restart": game.uuid}, {"if_running": "replace"}):
        assert send(client, challenge, **fields).url == game.get_absolute_url()
    assert read(client.get(game.get_absolute_url())).by_id("next-game") is None


def test_practice_can_be_restarted(ada, challenge):
    game = begin_attempt(ada, challenge)
    assert send(browser_of(ada), challenge, restart=game.uuid).url != game.get_absolute_url()


def test_it_asks_before_ending_an_attempt_at_another_challenge(ada, bob, challenge, clock):
    other = challenge_by(ada, clock)
    free, game, client = begin(bob, "sprint10"), begin_attempt(bob, other), browser_of(bob)
    assert "first attempt at another challenge" in read(send(client, challenge)).text
    assert set(bob.games.running()) == {free, game}
    send(client, challenge, restart=game.uuid)
    assert set(bob.games.running()) == {free, challenge.attempts.get().game}


def test_a_closed_challenge_ends_no_running_game(ada, bob, challenge, clock):
    game = begin_attempt(bob, challenge_by(ada, clock))
    services.close(challenge)
    read(send(browser_of(bob), challenge, restart=game.uuid), 409)
    assert list(bob.games.running()) == [game]


def test_cards_and_links_to_them_wait_until_you_have_played(bob, challenge, clock):
    review = f"{attempt(UserFactory(), challenge, clock).get_absolute_url()}review/"

    def sees(client):
        links = [link["href"] for link in page_of(challenge, client).all("a")]
        has_link = any(link.endswith("/review/") for link in links)
        return has_link, 'class="face' in client.get(review, headers=HTMX).text

    client = browser_of(bob)
    assert sees(Client()) == sees(client) == (False, False)
    abandon(services.start_attempt(bob, challenge))
    assert sees(client) == (False, False)
    game = begin_attempt(bob, challenge)
    assert sees(client) == (False, False)
    finish(game, clock)
    assert sees(client) == (True, True)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  Zoë \t Smith ", "Zoë Smith"),
        ("山田", "山田"),
        ("علی\u200cقلی", "علی\u200cقلی"),
        ("\u202eada\u200b\x07", "ada"),
        ("<b>x</b>", "<b>x</b>"),
    ],
)
def test_a_guest_plays_under_a_nickname_that_is_marked(client, challenge, typed, shown):
    client.post(f"{send(client, challenge, nickname=typed).url}start/")
    assert table(challenge)[1].endswith(f" {shown} (guest) In progress")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Give a nickname"),
        (" \u3164\u200d", "Give a nickname"),
        ("x" * 31, "up to 30 characters"),
        ("a" + "\u0330" * 9, "too many marks"),
    ],
)
def test_a_bad_nickname_is_explained_and_makes_no_guest(client, challenge, typed, cause):
    page = read(send(client, challenge, nickname=typed), 400)
    assert cause in page.by_id("nickname-error").text
    assert User.objects.count() == 1


def test_a_guest_keeps_their_entry_and_challenges_at_sign_up(client, challenge, clock):
    client.post(f"{send(client, challenge, nickname='Cy').url}start/")
    finish(Game.objects.latest("pk"), clock)
    made = client.post("/challenges/new/").url
    fields = {"username": "cyril", "password1": PASSWORD, "password2": PASSWORD}
    client.post("/accounts/signup/", fields)
    assert table(challenge) == ["1 cyril 0:20.00", f"2 {ADA}"]
    assert "cyril challenges you" in Client().get(made).text


@pytest.mark.parametrize("guest_is_first", [True, False])
def test_of_a_guests_and_an_accounts_entries_the_earlier_stays(
    bob, challenge, clock, guest_is_first
):
    guest = UserFactory(guest=True)
    first, second = (guest, bob) if guest_is_first else (bob, guest)
    attempt(first, challenge, clock, 6000)
    attempt(second, challenge, clock, 2000)
    adopt_guest(guest, bob)
    assert table(challenge) == [f"1 {ADA}", "2 bob 1:00.00"]
    assert bob.games.count() == 2


def test_a_full_table_refuses_newcomers_by_name(client, ada, bob, challenge, monkeypatch):
    monkeypatch.setattr(services, "TABLE_SIZE", 2)
    begin_attempt(bob, challenge)
    assert "a table holds 2 players" in read(send(client, challenge, nickname="Cy"), 409).text
    assert User.objects.count() == 2
    assert send(browser_of(ada), challenge).status_code == 302
