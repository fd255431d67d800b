import pytest

from tests.factories import UserFactory
from tests.games.views.markup import read


@pytest.fixture
def admin(db, client):
    client.force_login(UserFactory(admin=True))
    return client


@pytest.mark.parametrize(("size", "status"), [(64 * 1024, 302), (64 * 1024 + 1, 413)])
def test_a_request_may_be_64_kb(db, client, size, status):
    body = "padding=".ljust(size, "x")
    read(client.post("/games/new/", body, "application/x-www-form-urlencoded"), status)


def test_a_nul_in_the_session_cookie_is_refused(client):
    client.cookies["sessionid"] = "a session\0key"
    assert "NUL" in read(client.get("/"), 400).text


def test_a_next_page_that_is_no_address_is_refused(db, client):
    assert "next is malformed" in read(client.get("/accounts/login/?next=//["), 400).text
