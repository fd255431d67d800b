"""What `serve` says and allows. The server itself is swapped out; tests/hosting runs it."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from config.environment import Site
from config.hosting import server
from config.management.commands import prepare
from tests.factories import UserFactory


@pytest.fixture
def serve(transactional_db, monkeypatch, settings):
    listen = server.listen
    monkeypatch.setattr(server, "listen", lambda *_: listen("127.0.0.1", 0))
    monkeypatch.setattr(server, "run", lambda listener, announce: announce())
    monkeypatch.setattr(prepare.Command, "handle", lambda *_, **options: None)
    settings.ALLOWED_HOSTS = ["localhost"]

    def serve(*arguments):
        output = StringIO()
        call_command("serve", *arguments, stdout=output, stderr=output)
        return output.getvalue()

    return serve


def answers_to(client, host):
    return client.get("/healthz", headers={"Host": host}).status_code == 200


def test_serving_the_network_answers_to_any_name_and_prints_one_that_works(serve, client):
    assert "http://localhost:" in serve("--host", "0.0.0.0")
    assert answers_to(client, "club-laptop.local")


def test_serving_one_address_answers_to_it_and_no_other(serve, client):
    assert "http://[2001:db8::1]:" in serve("--host", "2001:db8::1")
    assert answers_to(client, "[2001:db8::1]:8000")
    assert not answers_to(client, "club-laptop.local")


@pytest.mark.parametrize(
    ("host", "shown"), [("[::1]", "[::1]"), ('"0.0.0.0"\r', "localhost"), ("0", "localhost")]
)
def test_flags_are_read_as_hosts_write_them(serve, host, shown):
    assert f"http://{shown}:" in serve("--host", host, "--port", '"8000"\r')


@pytest.mark.parametrize("host", ["", "*", "0.0.0.0:8000", "[::1]:8000", "http://localhost"])
def test_a_host_that_is_more_or_less_than_a_name_is_refused(serve, host):
    with pytest.raises(CommandError, match=r"--host: .* is not a name or an address alone"):
        serve("--host", host)


def test_a_site_with_an_address_answers_to_no_other_name(serve, client, settings):
    settings.TERCET_SITE = Site("http://example.org", "example.org", is_https=False)
    serve("--host", "0.0.0.0")
    assert not answers_to(client, "club-laptop.local")


def test_it_says_how_to_make_an_admin_until_there_is_one(serve):
    assert "createsuperuser" in serve()
    UserFactory(admin=True)
    assert "createsuperuser" not in serve()


def test_https_without_a_trusted_proxy_gets_a_warning(serve, settings):
    settings.SECURE_SSL_REDIRECT = True
    assert "needs TERCET_TRUSTED_PROXY" in serve()
