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


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("_selected_action", "one"),
        ("_to_field", ""),
        ("permissions", str(2**63)),
        ("started_at__gte", "9999-12-31 23:59:59-01:00"),
        ("started_at__lt", "2026-03-11 00:00:00-23:00"),
    ],
)
def test_a_malformed_admin_parameter_is_refused_by_name(admin, name, value):
    assert f"{name} is malformed" in read(admin.get("/admin/games/game/", {name: value}), 400).text


@pytest.mark.parametrize("zone", ["UTC", "Pacific/Kiritimati", "America/St_Johns"])
def test_the_admins_own_date_filters_get_through(admin, settings, zone):
    settings.TIME_ZONE = zone
    links = [link["href"] for link in read(admin.get("/admin/games/game/")).all("a", "href")]
    [today, *_] = [link for link in links if "started_at__gte" in link]
    read(admin.get(f"/admin/games/game/{today}"))
