"""What `serve` says and allows. The server itself is swapped out; tests/hosting runs it."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from config.environment import Site
from config.hosting import server
from config.management.commands import prepare
from tests.factories import UserFactory
from tests.interfaces import Interface


@pytest.fixture
def serve(transactional_db, monkeypatch, settings, interfaces):
    listen = server.listen
    monkeypatch.setattr(server, "listen", lambda *_: listen("127.0.0.1", 0))
    monkeypatch.setattr(server, "run", lambda *_, announce: announce())
    monkeypatch.setattr(prepare.Command, "handle", lambda *_, **options: None)
    settings.ALLOWED_HOSTS = ["localhost"]
    settings.TERCET_NETWORK_FAMILY = None

    def serve(*arguments):
        output = StringIO()
        call_command("serve", *arguments, stdout=output, stderr=output)
        return output.getvalue()

    return serve


def answers_to(client, host):
    return client.get("/healthz", headers={"Host": host}).status_code == 200


def test_serving_the_network_answers_to_any_name_and_prints_one_that_works(serve, client):
    output = serve("--host", "0.0.0.0")
    assert "running at http://192.168.1.20:" in output
    assert "localhost" not in output
    assert answers_to(client, "192.168.1.20:8000")
    assert answers_to(client, "club-laptop.local")


def test_serving_both_families_prints_an_address_of_each(serve):
    output = serve("--host", "::")
    assert "running at http://192.168.1.20:" in output
    assert "try http://[2001:db8::20]:" in output


def test_a_machine_on_two_networks_names_both(serve, interfaces):
    interfaces["cable"] = Interface(["10.1.2.3"], received=1)
    assert "If they cannot, try http://10.1.2.3:" in serve("--host", "0.0.0.0")


def test_it_says_when_no_other_device_can_reach_it(serve, interfaces):
    assert "add --host 0.0.0.0" in serve()
    del interfaces["wifi"]
    output = serve("--host", "0.0.0.0")
    assert "running at http://localhost:" in output
    assert "on no network" in output


def test_a_form_sent_to_the_network_address_is_accepted(serve):
    serve("--host", "0.0.0.0")
    headers = {"Host": "192.168.1.20:8000", "Origin": "http://192.168.1.20:8000"}
    tablet = Client(enforce_csrf_checks=True, headers=headers)
    token = tablet.get("/").cookies["csrftoken"].value
    reply = tablet.post("/games/new/", {"mode": "classic", "csrfmiddlewaretoken": token})
    assert reply.status_code == 302


def test_serving_one_address_answers_to_it_and_no_other(serve, client):
    assert "http://[2001:db8::1]:" in serve("--host", "2001:db8::1")
    assert answers_to(client, "[2001:db8::1]:8000")
    assert not answers_to(client, "club-laptop.local")


@pytest.mark.parametrize(
    ("host", "shown"), [("[::1]", "[::1]"), ('"0.0.0.0"\r', "192.168.1.20"), ("0", "192.168.1.20")]
)
def test_flags_are_read_as_hosts_write_them(serve, host, shown):
    assert f"http://{shown}:" in serve("--host", host, "--port", '"8000"\r')


@pytest.mark.parametrize("host", ["", "*", "0.0.0.0:8000", "[::1]:8000", "http://localhost"])
def test_a_host_that_is_more_or_less_than_a_name_is_refused(serve, host):
    with pytest.raises(CommandError, match=r"--host: .* is not a name or an address alone"):
        serve("--host", host)


@pytest.mark.parametrize("workers", ["", "0", "-1", "two", "1.5", "8000"])
def test_a_number_of_workers_that_cannot_be_meant_is_refused(serve, workers):
    with pytest.raises(CommandError, match=r"--workers: .* is not a whole number from 1 to 64"):
        serve("--workers", workers)


def test_a_site_with_an_address_answers_to_no_other_name(serve, client, settings):
    settings.TERCET_SITE = Site("http://example.org", "example.org", is_https=False)
    output = serve("--host", "0.0.0.0")
    assert "cards say http://example.org/" in output
    assert "192.168" not in output
    assert not answers_to(client, "club-laptop.local")


def test_it_says_how_to_make_an_admin_until_there_is_one(serve):
    assert "createsuperuser" in serve()
    UserFactory(admin=True)
    assert "createsuperuser" not in serve()


def test_https_without_a_trusted_proxy_gets_a_warning(serve, settings):
    settings.SECURE_SSL_REDIRECT = True
    assert "needs TERCET_TRUSTED_PROXY" in serve()
