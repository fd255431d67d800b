"""Under a language with no Latin letters, any that a player still reads has missed gettext."""

import re
from random import Random

import pytest
from allauth.account.models import EmailAddress
from django.db import OperationalError, connection
from django.test import Client
from django.utils import translation

from accounts.limits import LIMITS, Limit
from accounts.models import User
from games.demo import players as demo
from games.engine import DRILLS, MODES
from games.models import Game
from tests import pseudo_language
from tests.accounts.conftest import outbox  # noqa: F401
from tests.factories import UserFactory
from tests.games.training.drilling import play_with_slow_boards
from tests.games.views.markup import Element, read
from tests.games.views.tab import HTMX, Tab
from tests.playing import find, finish, play
from tests.pseudo_language import respell

READ_ATTRIBUTES = ("alt", "aria-description", "aria-label", "data-value", "placeholder", "title")
ENGLISH = {"Accept-Language": "en"}
# These never change: the site's and the languages' names, addresses, the zone and placeholders.
NAMES = re.compile(r"Tercet|English|Deutsch|Español|https?://\S+|\S+@example\.org|UTC|\{\w+\}")


@pytest.fixture(scope="session")
def catalogue(tmp_path_factory):
    return pseudo_language.build_catalogue(tmp_path_factory.mktemp("pseudo"))


@pytest.fixture(autouse=True)
def in_pseudo_language(catalogue, settings, db, clock):
    settings.LOCALE_PATHS = [catalogue]
    settings.LANGUAGE_CODE = pseudo_language.CODE
    with translation.override(pseudo_language.CODE):
        yield


@pytest.fixture
def player(db):
    """Names here are digits, so that they are not taken for English."""
    return UserFactory(username="1001")


def is_row_of_keys(element):
    return element.tag == "kbd" and element.attrs.get("translate") == "no"


def texts_in(element):
    """All that is shown or spoken, with the sentences that scripts take from <body>."""
    for name, value in element.attrs.items():
        is_description = name == "content" and element.attrs.get("name") == "description"
        if name in READ_ATTRIBUTES or is_description or element.tag == "body":
            yield value or ""
    for child in element.children:
        if not isinstance(child, Element):
            yield child
        elif child.tag not in {"script", "style"} and not is_row_of_keys(child):
            yield from texts_in(child)


def assert_translated(*responses, but=()):
    english = set()
    for response in responses:
        assert response.text, f"{response.request['PATH_INFO']} showed nothing"
        texts = texts_in(read(response, response.status_code))
        english |= {
            " ".join(text.split())
            for text in texts
            if set(re.findall("[A-Za-z]+", NAMES.sub("", text))) - set(but)
        }
    assert not english, "Not translated:\n" + "\n".join(sorted(english))


def visit(client, *paths):
    responses = [client.get(path, follow=True) for path in paths]
    assert [response.status_code for response in responses] == [200] * len(paths)
    return responses


def test_the_page_names_its_language(client):
    assert read(client.get("/")).all("html")[0]["lang"] == pseudo_language.CODE
    assert read(client.get("/", headers=ENGLISH)).all("html")[0]["lang"] == "en-gb"


def test_a_page_in_english_is_caught(client):
    with pytest.raises(AssertionError, match="Leaderboards"):
        assert_translated(client.get("/accounts/login/", headers=ENGLISH))


@pytest.mark.parametrize(
    "path", ["/", "/learn/", "/stats/", "/games/", "/leaderboards/", "/train/"]
)
def test_a_newcomers_pages_are_translated(client, path):
    assert_translated(*visit(client, path))


@pytest.mark.parametrize("card", ["2001", "2101", "2002", "2021"])
def test_the_answer_to_an_exercise_is_translated(client, card):
    assert_translated(client.get("/learn/", {"exercise": 1, "card": card}, headers=HTMX))


@pytest.mark.sample("classic", "daily", "memory", "ultrachain")
@pytest.mark.parametrize("mode", MODES)
def test_a_game_is_translated_from_the_deal_to_its_review(signed_in, clock, mode):
    tab = Tab(signed_in, mode)
    seen = [*visit(signed_in, tab.url), tab.post("start"), tab.miss()]
    clock.advance(seconds=10)
    seen += [tab.find(), *visit(signed_in, tab.url, "/"), tab.finish(clock)]
    review = f"{tab.url}review/"
    assert_translated(*seen, *visit(signed_in, tab.url, review, f"{review}?turn=1", "/"))


def test_the_dailys_pages_are_translated(client, clock):
    seen = visit(client, "/daily/", "/daily/2026-02-01/")
    tab = Tab.started(client, "daily")
    seen += [*visit(client, "/daily/"), tab.finish(clock), *visit(client, "/daily/")]
    assert_translated(*seen)


def test_a_guests_hints_pauses_and_giving_up_are_translated(client):
    tab = Tab.started(client)
    seen = [tab.post("hint"), tab.post("hint"), tab.post("pause"), *visit(client, tab.url)]
    seen += [tab.post("resume"), tab.find(), tab.post("give-up")]
    assert_translated(*seen, *visit(client, tab.url, f"{tab.url}review/", "/games/"))


def test_the_question_before_a_game_is_ended_is_translated(client):
    tab = Tab.started(client)
    untouched = client.post("/games/new/", {"if_running": "ask"})
    tab.find()
    assert_translated(untouched, client.post("/games/new/", {"if_running": "ask"}))


def test_the_results_of_guests_and_of_held_and_void_games_are_translated(client, clock):
    tab = Tab.started(client, "sprint10")
    seen = [tab.finish(clock), *visit(Client(), f"{tab.url}review/")]
    for flags in ({"held": True}, {"void": True}):
        Game.objects.update(**flags)
        seen += visit(client, tab.url, "/games/")
    assert_translated(*seen)


@pytest.mark.parametrize(("mode", "games"), [("sprint10", 13), ("blitz", 2), ("daily", 1)])
def test_stats_history_leaderboards_and_profiles_are_translated(
    signed_in, player, clock, mode, games
):
    play(UserFactory(username="1002"), clock, mode, find_ms=9000)
    for _ in range(games):
        play(player, clock, mode, find_ms=20_000)
    pages = [f"{path}?mode={mode}" for path in ("/stats/", "/games/", "/leaderboards/")]
    assert_translated(*visit(signed_in, *pages, "/players/1001/", "/players/1002/"))


@pytest.mark.parametrize("drill", DRILLS)
def test_a_drill_is_translated_from_the_deal_to_its_review(signed_in, player, clock, drill):
    play_with_slow_boards(player, clock, slow_turns=(2, 4, 6))
    url = signed_in.post("/train/new/", {"drill": drill}).url
    game = player.games.latest("pk")
    seen = [*visit(signed_in, url), signed_in.post(f"{url}start/", headers=HTMX)]
    find(game)
    seen += [signed_in.post(f"{url}hint/", headers=HTMX), *visit(signed_in, url, "/train/")]
    seen.append(signed_in.post("/train/new/", {"drill": drill, "if_running": "ask"}))
    finish(game, clock)
    assert_translated(*seen, *visit(signed_in, url, f"{url}review/", "/train/", "/games/"))


def test_a_challenge_is_translated_for_its_maker_and_for_a_guest(signed_in, player, clock):
    source, guest = play(player, clock, "sprint10").get_absolute_url(), Client()
    link = signed_in.post(f"{source}challenge/").url
    seen = [*visit(guest, link, "/challenges/"), guest.post(f"{link}play/")]
    url = guest.post(f"{link}play/", {"nickname": "1002"}).url
    seen += [guest.post(f"{url}start/", headers=HTMX), *visit(guest, url, link)]
    other = signed_in.post("/challenges/new/", {"mode": "sprint10"}).url
    seen += [guest.post(f"{other}play/"), guest.post(f"{url}hint/", headers=HTMX)]
    finish(Game.objects.latest("pk"), clock)
    seen += visit(guest, url, link, other, "/challenges/")
    seen += visit(signed_in, "/", "/challenges/", link)
    User.objects.filter(pk=player.pk).update(is_private=True)
    signed_in.post(f"{link}close/")
    seen += [*visit(signed_in, source, link, other), guest.get("/challenges/0/")]
    assert_translated(*seen)


def test_an_empty_retry_queue_is_translated(signed_in):
    assert_translated(signed_in.post("/train/new/", {"drill": "retry"}))


def test_the_coach_and_the_luck_of_a_player_who_trains_are_translated(client):
    list(demo.add_players(1, 70, Random(1)))
    User.objects.update(username="1003", kind=User.Kind.MEMBER)
    client.force_login(User.objects.get())
    games = Game.objects.ranked().filter(mode="classic")[:4]
    assert_translated(*visit(client, "/train/", *(game.get_absolute_url() for game in games)))


@pytest.mark.parametrize("has_mail", [False, True])
def test_account_pages_are_translated(request, signed_in, player, has_mail):
    if has_mail:
        request.getfixturevalue("outbox")
    EmailAddress.objects.create(user=player, email="a@example.org", verified=True, primary=True)
    EmailAddress.objects.create(user=player, email="b@example.org")
    for_anyone = (
        "login",
        "signup",
        "settings",
        "language",
        "inactive",
        "password/reset",
        "password/reset/done",
    )
    for_members = ("settings", "delete", "email", "password/change", "logout")
    assert_translated(
        *visit(Client(), *(f"/accounts/{page}/" for page in for_anyone)),
        *visit(signed_in, *(f"/accounts/{page}/" for page in for_members)),
    )


def test_what_account_forms_answer_is_translated(client, player):
    looks = {"theme": "dark", "colours": "custom", "orientation": "auto"}
    pale = {"colour_1": "#ffffff", "colour_2": "#fffffe", "colour_3": "#000000"}
    strong = {"colour_1": "#ff69b4", "colour_2": "#8b4513", "colour_3": "#008b8b"}
    assert_translated(
        client.post("/accounts/login/", {"login": "1001", "password": "wrong"}),
        client.post("/accounts/signup/", {"username": "1001", "password1": "1", "password2": "2"}),
        client.post("/accounts/signup/", {"username": "1 1"}),
        client.post("/accounts/settings/", looks | pale),
        client.post("/accounts/settings/", looks | pale | {"colour_1": "?"}),
        client.post("/accounts/settings/", looks | strong, follow=True),
    )


def test_error_pages_are_translated(client, monkeypatch):
    monkeypatch.setitem(LIMITS, "guest", Limit(0, minutes=1))
    responses = {
        400: client.get("/", {"a": "\0"}),
        403: Client(enforce_csrf_checks=True).post("/games/new/"),
        404: client.get("/nowhere/"),
        405: client.get("/games/new/"),
        413: client.post("/games/new/", {"mode": "x" * 70_000}),
        429: client.post("/games/new/"),
    }
    assert [response.status_code for response in responses.values()] == list(responses)
    assert_translated(*responses.values(), but=["POST"])


@pytest.mark.parametrize(("fault", "status"), [(ValueError, 500), (OperationalError, 503)])
def test_the_page_for_a_fault_is_translated(status, fault):
    def fail(*args):
        raise fault

    with connection.execute_wrapper(fail):
        response = Client(raise_request_exception=False).get("/leaderboards/")
    assert response.status_code == status
    assert_translated(response)


def test_cards_that_were_drawn_in_one_language_are_named_afresh_in_another(client):
    tab = Tab.started(client)

    def names():
        buttons = tab.load().all("button", "data-card")
        learn = read(client.get("/learn/"))
        rows = [one for one in learn.all("span", "aria-label") if one.attrs.get("role") == "img"]
        assert buttons
        assert rows
        return [one["aria-label"] for one in buttons + rows]

    before = names()
    User.objects.update(language="en-gb")
    english = names()
    User.objects.update(language="")
    assert all(name.isascii() for name in english)
    assert before == names() == [respell(name) for name in english]
