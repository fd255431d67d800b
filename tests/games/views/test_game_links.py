"""What someone finds at the end of a link to a game."""

import pytest
from django.test import Client

from tests.factories import UserFactory
from tests.games.views.markup import read
from tests.playing import abandon, begin, finish

pytestmark = pytest.mark.django_db

EXPLANATION = "Only its player can open"


@pytest.fixture(params=["private", "running", "given up"])
def unshared(request, clock):
    game = begin(UserFactory(username="Hidden", is_private=request.param == "private"), "sprint10")
    if request.param == "private":
        finish(game, clock)
    elif request.param == "given up":
        abandon(game)
    return game.get_absolute_url()


@pytest.mark.parametrize("part", ["", "review/?turn=1"])
def test_a_visitor_is_told_why_and_the_owner_can_sign_in(unshared, part):
    response = Client().get(unshared + part, follow=True)
    page = read(response)
    assert EXPLANATION in page.all("h1")[0].text
    assert response.context["redirect_field_value"] == unshared + part
    assert "Hidden" not in page.text
    assert "Sprint" not in page.text


def test_another_member_is_told_why(unshared, signed_in):
    assert EXPLANATION in read(signed_in.get(unshared), 404).text


def test_signing_in_from_any_other_page_explains_no_game(player, clock):
    shared = finish(begin(player, "sprint10"), clock).get_absolute_url()
    for page in (shared, "/clubs/", "/nowhere/", "", "https://example.com/"):
        assert EXPLANATION not in read(Client().get("/accounts/login/", {"next": page})).text


def test_the_link_to_copy_keeps_the_board_on_show(player, clock):
    address = f"{finish(begin(player, 'sprint10'), clock).get_absolute_url()}review/?turn=3"
    assert f"http://testserver{address}" in read(Client().get(address)).text
