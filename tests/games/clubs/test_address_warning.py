"""An organiser is told when links and cards would lead every other device to itself."""

import pytest

from config.environment import Site
from games.clubs.services.clubs import make_club
from tests.games.views.markup import read

pytestmark = pytest.mark.parametrize("page", ["settings", "pupils", "sheet"])


@pytest.fixture
def visit(signed_in, player, page):
    """Opens the page in a browser on the server itself."""
    club, headers = make_club(player, "Year 5").get_absolute_url(), {"Host": "localhost:8000"}

    def visit():
        if page == "sheet":
            return signed_in.post(
                f"{club}pupils/", {"names": "Zoë", "checked": "on"}, headers=headers
            )
        return signed_in.get(f"{club}{page}/", headers=headers)

    return visit


def warning(response):
    return read(response).by_id("address-warning")


def test_a_server_on_loopback_names_the_flag(visit):
    assert "serve --host 0.0.0.0" in warning(visit()).text


def test_a_computer_on_no_network_is_told_to_connect(visit, served_to_the_network, interfaces):
    del interfaces["wifi"]
    assert "Connect this computer" in warning(visit()).text


def test_a_local_site_address_names_the_setting(visit, served_to_the_network, settings):
    settings.TERCET_SITE = Site("http://localhost:8000", "localhost", is_https=False)
    assert "TERCET_SITE_URL" in warning(visit()).text


def test_a_site_on_the_network_has_no_warning_and_no_localhost(visit, served_to_the_network):
    response = visit()
    assert warning(response) is None
    assert "localhost" not in response.text
