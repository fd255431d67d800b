"""What a club's pages have in common."""

import re

import pytest

from games.clubs.models import Club
from tests.games.clubs.factories import MembershipFactory
from tests.games.clubs.organising import browser_of, url
from tests.games.clubs.rounds import new_round, page_for, pupil_of
from tests.games.views.markup import read


@pytest.fixture
def teacher(db):
    return MembershipFactory(is_organiser=True)


def test_a_tab_stays_marked_on_the_pages_below_it(teacher):
    club, pupil = teacher.club.get_absolute_url(), pupil_of(teacher.club, "Zoë")
    for path, tab in {
        club: "Club",
        new_round(teacher).get_absolute_url(): "Rounds",
        f"{club}pupils/{pupil.pk}/rename/": "Pupils",
    }.items():
        marked = page_for(teacher, path).all(having="aria-current")
        assert [link.text for link in marked if link["href"].startswith(club)] == [tab]


@pytest.mark.parametrize("page", ["", "pupils/", "progress/", "rounds/stuck/"])
def test_an_accent_does_not_move_a_name_in_the_alphabet(teacher, page):
    for name in ("Zoë", "Eva", "Émile", "Ella"):
        pupil_of(teacher.club, name)
    new_round(teacher)
    text = page_for(teacher, teacher.club.get_absolute_url() + page).text
    assert re.findall("Zoë|Eva|Émile|Ella", text)[-4:] == ["Ella", "Émile", "Eva", "Zoë"]


@pytest.mark.parametrize(("language", "path"), [("de", "/card/de/"), ("en-gb", "/card/en/")])
def test_the_address_on_a_card_opens_in_the_clubs_language(teacher, client, language, path):
    Club.objects.update(language=language)
    fields = {"names": "Zoë", "checked": "on"}
    sheet = browser_of(teacher.player).post(url(teacher, "pupils/"), fields)
    assert f"http://testserver{path}" in read(sheet).by_id("sheet").text
    reply = client.get(path, headers={"Accept-Language": "es"}, follow=True)
    assert reply["Content-Language"] == language
    assert read(reply).by_id("id_words")
