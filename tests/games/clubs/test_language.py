"""A club's language for its pupils."""

import pytest
from django.test import Client

from games.clubs.services import clubs
from games.clubs.services.pupils import enrol
from tests.catalogues import PROJECT
from tests.games.clubs.organising import browser_of, founded, joined, url
from tests.games.clubs.test_pupils import cards_on
from tests.games.views.markup import read
from tests.games.views.tab import Tab
from tests.games.views.test_play import assert_a_find_is_cheap


@pytest.fixture
def teacher(db):
    return founded()


def choose(member, language):
    return browser_of(member.player).post(url(member, "pupils/language/"), {"language": language})


def seen_by(member):
    return browser_of(member.player).get("/", headers={"Accept-Language": "es"})["Content-Language"]


def test_it_comes_before_a_pupils_browser_and_after_their_own_choice(teacher):
    [earlier], member = enrol(teacher.club, ["Ming"]), joined(teacher)
    choose(teacher, "de")
    [later] = enrol(teacher.club, ["Zoe"])
    assert [seen_by(one) for one in (earlier, later, member, teacher)] == ["de", "de", "es", "es"]
    browser_of(later.player).post("/accounts/language/", {"language": "en-gb"})
    assert seen_by(later) == "en-gb"
    choose(teacher, "")
    assert seen_by(earlier) == "es"


def test_the_next_pupil_at_a_tablet_is_asked_for_their_card_in_it(teacher):
    choose(teacher, "es")
    [pupil] = enrol(teacher.club, ["Ming"])
    tablet = browser_of(pupil.player)
    asked = tablet.post("/card/not-me/", follow=True)
    [form] = read(asked).all("form")
    mistyped = tablet.post(form["action"], {"words": "tigger"})
    assert asked["Content-Language"] == mistyped["Content-Language"] == "es"
    assert tablet.get("/card/?language=../fr")["Content-Language"] == "en-gb"


def test_only_an_organiser_chooses_and_only_a_known_language(teacher):
    assert choose(joined(teacher), "de").status_code in {403, 404}
    assert choose(teacher, "fr").status_code == 400
    teacher.club.refresh_from_db()
    assert teacher.club.language == ""


def test_cards_and_their_links_are_in_it_while_the_teachers_page_is_not(teacher):
    choose(teacher, "de")
    response = browser_of(teacher.player).post(
        url(teacher, "pupils/"), {"names": "Ming", "checked": "on"}
    )
    sheet = read(response).by_id("sheet")
    german = (PROJECT / "games/clubs/word_lists/de.txt").read_text(encoding="utf-8").split()
    assert set(cards_on(response)["Ming"]) <= set(german)
    assert "Print the cards" in response.text
    assert sheet["lang"] == "de"
    assert "Your secret words" not in sheet.text
    scanned = {"key": sheet.all("li")[0]["data-link"].partition("#")[2], "ask": "on"}
    assert Client().post("/card/", scanned)["Content-Language"] == "de"


def test_a_pupils_find_takes_eight_queries_at_most(teacher):
    clubs.set_language(teacher.club, "de")
    [pupil] = enrol(teacher.club, ["Ming"])
    tab = Tab.started(browser_of(pupil.player))
    assert_a_find_is_cheap(tab)
    assert tab.find()["Content-Language"] == "de"


@pytest.mark.parametrize("language", ["de", "es"])
def test_the_progress_file_has_translated_headings_between_semicolons(teacher, language):
    client, path = browser_of(teacher.player), url(teacher, "progress.csv")
    english = client.get(path).text.splitlines()[0].split(",")
    headings = client.get(path, headers={"Accept-Language": language}).text.splitlines()[0]
    assert len(headings.split(";")) == len(english)
    assert not set(headings.split(";")) & set(english)
