"""Names come in the order that a person expects, and a browser's translator leaves them alone."""

import re

import pytest

from config.common.names import alphabetical
from games.clubs.services import clubs
from tests.factories import UserFactory
from tests.games.clubs.organising import browser_of, founded, joined, url
from tests.games.clubs.rounds import finish_round, new_round, pupil_of
from tests.games.views.markup import read
from tests.playing import play

pytestmark = pytest.mark.django_db

IN_ORDER = ["Æsa", "Đorđe", "Ella", "émile", "Eva", "Łucja", "Lucy", "Oscar", "Øyvind", "Zeno"]


@pytest.mark.parametrize(
    "names",
    [
        IN_ORDER,
        ["Ann Young", "Anna Berg"],
        ["Sam", "Sam (2)", "Sam (10)"],
        ["Year 9", "Year 10"],
        ["Евгений", "Ёлка", "Жанна", "Яна"],
    ],
)
def test_names_sort_as_in_a_register(names):
    backwards = names[::-1]
    assert sorted(backwards, key=alphabetical) == names


def shown(response):
    return list(dict.fromkeys(re.findall(rf"\b(?:{'|'.join(IN_ORDER)})\b", response.text)))


def test_every_list_of_a_club_is_in_that_order(clock):
    ada = founded()
    round_, browser = new_round(ada, is_relaxed=True), browser_of(ada.player)
    for name in reversed(IN_ORDER):
        finish_round(pupil_of(ada.club, name), round_, clock)
    table = round_.get_absolute_url()
    pages = [url(ada, page) for page in ("", "pupils/", "progress/?sort=name", "progress.csv")]
    for page in [*pages, table, f"{table}projector/"]:
        assert shown(browser.get(page)) == IN_ORDER, page


def test_a_players_clubs_are_in_that_order(signed_in, player):
    for name in reversed(IN_ORDER):
        clubs.make_club(player, name)
    assert shown(signed_in.get("/clubs/")) == IN_ORDER


def test_the_admin_sorts_usernames_whatever_their_case():
    names = ["Ella", "Eva", "Lucy", "oscar", "Zeno"]
    for name in reversed(names):
        UserFactory(username=name)
    page = read(browser_of(UserFactory(admin=True)).get("/admin/accounts/user/?o=1"))
    assert [one.text for one in page.all("a") if one.text in names] == names


def test_no_name_on_a_page_is_left_to_a_translator(clock):
    ada = founded("Robins")
    mark, rose = joined(ada, player__username="Hunter"), pupil_of(ada.club, "Rose")
    round_, game = new_round(ada), play(mark.player, clock)
    finish_round(rose, round_, clock)
    table, browser = round_.get_absolute_url(), browser_of(ada.player)
    within = [
        "",
        "rounds/",
        "standings/",
        "leaderboard/",
        "progress/",
        f"members/{mark.pk}/remove/",
    ]
    within += [f"pupils/{rose.pk}/rename/", f"pupils/{rose.pk}/delete/"]
    pages = [url(ada, page) for page in within] + [table, f"{table}projector/"]
    pages += ["/", "/clubs/", "/accounts/delete/", "/leaderboards/"]
    pages += [mark.player.get_absolute_url(), f"{game.get_absolute_url()}review/"]
    for page in pages:
        (main,) = read(browser.get(page)).all("main")
        marked = " ".join(one.text for one in main.all(having="translate"))
        names = [re.findall("Robins|Hunter|Rose", text) for text in (main.text, marked)]
        assert names[0] == names[1] != [], page
