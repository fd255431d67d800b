"""What a club's pages have in common."""

import re

import pytest

from tests.games.clubs.factories import MembershipFactory
from tests.games.clubs.rounds import new_round, page_for, pupil_of


@pytest.fixture
def teacher(db):
    return MembershipFactory(is_organiser=True)


def test_a_tab_stays_marked_on_the_pages_below_it(teacher):
    club, pupil = teacher.club.get_absolute_url(), pupil_of(teacher.club, "Zoë")
    for url, tab in {
        club: "Club",
        new_round(teacher).get_absolute_url(): "Rounds",
        f"{club}pupils/{pupil.pk}/rename/": "Pupils",
    }.items():
        marked = page_for(teacher, url).all(having="aria-current")
        assert [link.text for link in marked if link["href"].startswith(club)] == [tab]


@pytest.mark.parametrize("page", ["", "pupils/", "progress/", "rounds/stuck/"])
def test_an_accent_does_not_move_a_name_in_the_alphabet(teacher, page):
    for name in ("Zoë", "Eva", "Émile", "Ella"):
        pupil_of(teacher.club, name)
    new_round(teacher)
    text = page_for(teacher, teacher.club.get_absolute_url() + page).text
    assert re.findall("Zoë|Eva|Émile|Ella", text)[-4:] == ["Ella", "Émile", "Eva", "Zoë"]
