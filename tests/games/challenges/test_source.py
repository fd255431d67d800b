"""The game that a challenge was made from has its cards."""

import pytest
from django.test import Client

from games.challenges import services
from games.engine import get_mode
from tests.factories import UserFactory
from tests.games.challenges.attempts import attempt, begin_attempt, browser_of, page_of
from tests.games.views.markup import read
from tests.playing import finish, play


def sees_cards(client, game, headers=None):
    reply = client.get(f"{game.get_absolute_url()}review/", headers=headers)
    assert reply.status_code == 200
    return 'class="face' in reply.text


def main_buttons(page):
    return [one.text for one in page.all(having="class") if "primary" in one["class"].split()]


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
def test_its_review_hides_the_cards_until_you_have_played(challenge, ada, bob, clock, headers):
    def sees(client):
        return sees_cards(client, challenge.source, headers)

    assert sees(browser_of(ada))
    assert not sees(Client())
    assert not sees(browser_of(bob))
    game = begin_attempt(bob, challenge)
    assert not sees(browser_of(bob))
    finish(game, clock)
    assert sees(browser_of(bob))
    assert not sees(Client())


def test_its_review_says_why_and_does_not_give_the_link_away(challenge, client):
    reply = client.get(challenge.source.get_absolute_url(), follow=True)
    assert "This game is now a challenge." in reply.text
    assert str(challenge.uuid) not in reply.text


def test_closing_the_challenge_opens_the_review_again(challenge, client):
    services.close(challenge)
    assert sees_cards(client, challenge.source)


def test_closing_opens_every_review_but_not_to_one_who_is_still_playing(
    challenge, bob, client, clock
):
    theirs = attempt(UserFactory(), challenge, clock)
    begin_attempt(bob, challenge)
    assert not sees_cards(client, theirs)
    services.close(challenge)
    for game in (theirs, challenge.source):
        assert sees_cards(client, game)
        assert not sees_cards(browser_of(bob), game)


def test_the_makers_other_games_stay_open(challenge, ada, client, clock):
    assert sees_cards(client, play(ada, clock, "sprint10"))


def test_only_the_maker_of_a_challenge_from_a_game_is_told(challenge, ada, bob):
    fresh = services.fresh_challenge(ada, get_mode("sprint10"))
    told = "Your game's review shows these cards."
    assert told in page_of(challenge, browser_of(ada)).text
    assert told not in page_of(challenge, browser_of(bob)).text
    assert told not in page_of(fresh, browser_of(ada)).text


def test_the_maker_has_one_main_button_at_each_stage(challenge, ada, bob, clock):
    fresh = services.fresh_challenge(ada, get_mode("sprint10"))
    assert main_buttons(page_of(fresh, browser_of(ada))) == ["Start"]
    assert main_buttons(page_of(challenge, browser_of(ada))) == ["Share the link"]
    attempt(bob, challenge, clock)
    assert main_buttons(page_of(challenge, browser_of(ada))) == ["Rematch"]


def test_an_answer_has_one_main_button_at_each_stage(challenge, bob, client, clock):
    assert main_buttons(page_of(challenge, browser_of(bob))) == ["Start"]
    game = begin_attempt(bob, challenge)
    assert main_buttons(page_of(challenge, browser_of(bob))) == ["Resume your game"]
    finish(game, clock)
    services.close(challenge)
    assert main_buttons(page_of(challenge, browser_of(bob))) == ["Rematch"]
    assert main_buttons(page_of(challenge, client)) == ["Play Sprint 10"]


def test_the_lesson_leads_back_to_the_challenge(challenge, client):
    links = page_of(challenge, client).by_id("challenge").all("a")
    [lesson] = [link["href"] for link in links if link["href"].startswith("/learn/")]
    [back] = [one for one in read(client.get(lesson)).all("a") if one.text == "Go back and play"]
    assert back["href"] == challenge.get_absolute_url()
