from urllib.parse import urlsplit

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.limits import LIMITS, Limit
from accounts.models import User
from games.clubs.services.cards import end_cards, issue_card
from games.clubs.services.pupils import delete_pupil
from games.models import Game
from tests.games.clubs.factories import MembershipFactory
from tests.games.views.markup import read
from tests.games.views.tab import Tab
from tests.password import PASSWORD

WRONG = "apple tiger moon frog pizza"
SIGNED_OUT = "You were signed out because your card has stopped working."


@pytest.fixture
def zoe(db, clock):
    return MembershipFactory(pupil=True, pupil_name="Zoë <b>")


@pytest.fixture
def card(zoe, clock):
    card = issue_card(zoe)
    clock.advance(seconds=1)
    return card


def tablet():
    client = Client()
    client.get("/card/")
    return client


def type_in(client, words):
    return client.post("/card/", {"words": words if isinstance(words, str) else " ".join(words)})


def scan(client, card):
    return client.post("/card/", {"key": card.key, "ask": "on"}, headers={"HX-Request": "true"})


def scan_older_link(client, card):
    return client.get(f"/card/{card.key}/")


def press_yes(client, card):
    return client.post("/card/", {"key": card.key})


def lock(client):
    assert [type_in(client, WRONG).status_code for _ in range(10)] == [200] * 9 + [429]


def test_the_ordinary_sign_in_page_leads_here(client, db):
    assert "/card/" in [link["href"] for link in read(client.get("/accounts/login/")).all("a")]


def test_the_words_sign_a_pupil_in(client, zoe, card):
    assert type_in(client, "-".join(card.words).upper()).url == "/"
    assert get_user(client) == zoe.player


@pytest.mark.parametrize(
    ("typed", "said"),
    [(WRONG, "No card has those words"), ("", "all five"), ("a" * 121, "at most 120")],
)
def test_other_words_sign_nobody_in_or_out(signed_in, player, card, typed, said):
    assert said in type_in(signed_in, typed).text
    assert get_user(signed_in) == player


def test_a_link_has_its_key_in_the_fragment(card):
    assert urlsplit(card.link)[2:] == ("/card/", "", card.key)


@pytest.mark.parametrize("show", [scan, scan_older_link])
def test_a_link_says_whose_it_is_and_signs_in_only_after_a_press(client, zoe, card, show):
    page = show(client, card)
    assert '<bdi translate="no">Zoë &lt;b&gt;</bdi>' in page.text
    assert get_user(client).is_anonymous
    form = read(page).all("form")[0]
    fields = {field["name"]: field["value"] for field in form.all("input")}
    assert form["action"] == "/card/"
    assert client.post("/card/", fields).url == "/"
    assert get_user(client) == zoe.player


def test_no_other_site_can_sign_a_pupil_in(card):
    client = Client(enforce_csrf_checks=True)
    assert press_yes(client, card).status_code == 403
    assert client.post(f"/card/{card.key}/").status_code == 403


def test_an_older_link_still_takes_a_post(client, zoe, card):
    assert client.post(f"/card/{card.key}/").url == "/"
    assert get_user(client) == zoe.player


def test_an_older_link_stays_out_of_caches_referrers_previews_and_other_links(client, card):
    page = scan_older_link(client, card)
    assert "no-store" in page["Cache-Control"]
    assert page["Referrer-Policy"] == "strict-origin"
    assert "noindex" in page["X-Robots-Tag"]
    assert "Zoë" not in page.text.partition("</head>")[0]
    assert page.text.count(card.key) == 1


@pytest.mark.parametrize("key", ["", "小" * 5000, "../"])
def test_a_key_that_is_no_cards_signs_nobody_in_or_out(signed_in, player, card, key):
    assert "does not work" in read(signed_in.post("/card/", {"key": key}), 404).text
    assert get_user(signed_in) == player


def test_a_new_card_signs_the_pupil_out_and_the_old_one_explains_itself(client, zoe, card):
    press_yes(client, card)
    issue_card(zoe)
    pages = [way(client, card) for way in (scan, scan_older_link, press_yes)]
    assert [page.status_code for page in pages] == [200, 404, 404]
    for page in pages:
        assert "does not work any more" in page.text
        assert "Zoë" not in page.text
    assert "an old one" in type_in(client, card.words).text
    assert get_user(client).is_anonymous


@pytest.mark.parametrize(
    "end",
    [issue_card, delete_pupil, lambda pupil: end_cards(pupil.club)],
    ids=["new card", "deleted", "club's cards ended"],
)
def test_a_child_is_told_why_they_were_signed_out_until_they_reach_the_card_page(
    client, zoe, card, end
):
    type_in(client, card.words)
    assert SIGNED_OUT not in client.get("/").text
    end(zoe)
    for path in ("/", "/learn/", zoe.club.get_absolute_url(), "/card/"):
        assert client.get(path, follow=True).text.count(SIGNED_OUT) == 1, path
    assert SIGNED_OUT not in client.get("/").text


def test_a_child_in_the_middle_of_a_game_is_told_too(client, zoe, card):
    press_yes(client, card)
    tab = Tab.started(client)
    issue_card(zoe)
    assert SIGNED_OUT in client.get(tab.find()["HX-Redirect"], follow=True).text


def test_nobody_else_is_told_that_a_card_signed_them_out(zoe, card, player):
    left, lapsed, teachers = tablets = [tablet() for _ in range(3)]
    for one in tablets:
        press_yes(one, card)
    left.post("/card/not-me/")
    del lapsed.cookies["sessionid"]
    assert SIGNED_OUT not in lapsed.get("/").text
    issue_card(zoe)
    teachers.post("/accounts/login/", {"login": player.username, "password": PASSWORD})
    assert get_user(teachers) == player
    teachers.post("/accounts/logout/")
    assert SIGNED_OUT not in left.get("/").text + teachers.get("/").text


def test_a_banned_pupil_is_told(client, zoe, card):
    User.objects.update(is_active=False)
    for page in (press_yes(client, card), type_in(client, card.words)):
        assert "has been stopped" in page.text
    assert get_user(client).is_anonymous


def test_slips_and_mashed_keys_lock_nobody(card):
    client = tablet()
    assert {type_in(client, "asdf jkl").status_code for _ in range(15)} == {200}
    assert type_in(client, card.words).status_code == 302


def test_wrong_words_lock_one_browser_for_five_minutes(card, clock):
    client = tablet()
    lock(client)
    refused = type_in(client, card.words)
    assert (refused.status_code, get_user(client).is_anonymous) == (429, True)
    assert "locked for five minutes" in refused.text
    clock.advance(minutes=5, seconds=1)
    assert type_in(client, card.words).status_code == 302


def test_one_child_cannot_lock_out_the_class(card, monkeypatch):
    monkeypatch.setitem(LIMITS, "wrong_card_from_network", Limit(12, minutes=5))
    masher = tablet()
    for _ in range(20):
        type_in(masher, WRONG)
    assert type_in(tablet(), card.words).status_code == 302


def test_a_guesser_without_cookies_locks_only_typing_on_their_network(
    zoe, card, monkeypatch, clock
):
    monkeypatch.setitem(LIMITS, "wrong_card_from_network", Limit(3, minutes=5))
    assert [type_in(tablet(), WRONG).status_code for _ in range(3)] == [200, 200, 429]
    assert type_in(tablet(), card.words).status_code == 429
    assert type_in(Client(REMOTE_ADDR="192.0.2.7"), card.words).status_code == 302
    assert press_yes(tablet(), card).status_code == 302
    clock.advance(seconds=1)
    assert type_in(tablet(), issue_card(zoe).words).status_code == 302


def test_a_new_card_lifts_the_lock_for_itself_alone(zoe, card, clock):
    client, classmate = tablet(), MembershipFactory(pupil=True, club=zoe.club)
    lock(client)
    clock.advance(seconds=1)
    new = issue_card(classmate)
    assert type_in(client, card.words).status_code == 429
    assert type_in(client, new.words).status_code == 302


def test_a_guests_games_and_settings_go_to_no_pupil_and_no_later_visitor(client, zoe, card):
    tab = Tab.started(client)
    guest = tab.game.player
    User.objects.filter(pk=guest.pk).update(theme="dark")
    press_yes(client, card)
    assert get_user(client).theme == "system"
    assert Game.objects.get().player == guest
    client.post("/card/not-me/")
    assert client.get(tab.url).status_code == 404


def test_a_card_ends_the_session_of_a_teacher(signed_in, zoe, card):
    copy = Client()
    copy.cookies["sessionid"] = signed_in.cookies["sessionid"].value
    press_yes(signed_in, card)
    assert get_user(signed_in) == zoe.player
    assert get_user(copy).is_anonymous


def test_the_last_childs_claims_count_for_nobody(client, zoe, card):
    press_yes(client, card)
    tab = Tab.started(client)
    classmate = MembershipFactory(pupil=True, club=zoe.club)
    press_yes(client, issue_card(classmate))
    assert tab.find().status_code == 404
    assert list(Game.objects.values_list("player", "turn")) == [(zoe.player.pk, 0)]


def test_not_you_signs_out_with_one_press_even_if_pressed_twice(client, card):
    press_yes(client, card)
    assert client.get("/card/not-me/").status_code == 405
    assert [client.post("/card/not-me/").url for _ in range(2)] == ["/card/"] * 2
    assert get_user(client).is_anonymous


def test_pages_are_marked_afresh_at_each_change_of_pupil_and_never_stored(client, card):
    def mark():
        return read(client.get("/learn/")).all("html")[0]["data-handover"]

    marks = [mark()]
    for path in ("/card/", "/accounts/logout/", "/card/"):
        client.post(path, {"key": card.key})
        marks.append(mark())
    assert len(set(marks)) == 4
    press_yes(client, card)
    assert mark() == marks[-1]
    assert "no-store" in client.get("/learn/")["Cache-Control"]
