"""No log holds a card's key, a club's code or a mailed link, whatever becomes of the request."""

import logging
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import quote

import pytest

from tests.hosting.conftest import require
from tests.hosting.servers import free_port, wait_until
from tests.hosting.test_scaling_out import HOST, MAIN_CONFIGURATION, Site, nginx
from tests.hosting.visitors import PATIENCE_S, Visitor

SECRET = "Zq7-Xw_9"
PATHS = [
    f"/card/{SECRET}/",
    f"/card/-{SECRET}",
    f"/join/{SECRET}/",
    f"/join/?code={SECRET}",
    f"/accounts/confirm-email/MQ:1r:{SECRET}/",
    f"/accounts/password/reset/key/1-{SECRET}/",
]
ADDRESSES = [
    *PATHS,
    *(f"/accounts/login/?next={quote(path, safe)}" for path in PATHS for safe in ("/", "")),
]


@pytest.mark.parametrize("address", ADDRESSES)
def test_neither_a_message_nor_its_traceback_holds_a_secret(caplog, address):
    try:
        raise ValueError(address)
    except ValueError:
        logging.getLogger("any.library").exception("Could not answer %s", address)
    assert caplog.text.count("[hidden]") == 2
    assert SECRET not in caplog.text


@pytest.mark.parametrize("address", ["/card/", "/card/not-me/", "/join/", "/games/12/claim/"])
def test_any_other_address_is_logged_whole(caplog, address):
    logging.getLogger("any.library").error("Could not answer %s", address)
    assert caplog.messages == [f"Could not answer {address}"]


@pytest.mark.hosting
@pytest.mark.parametrize(
    "start",
    [lambda site: site.serve(), lambda site: site.gunicorn("--workers=1", "--access-logfile=-")],
    ids=["serve", "gunicorn"],
)
def test_a_server_logs_a_refused_form_without_its_secret(instance, start):
    with start(instance) as server:
        line = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_S)
        line.request("POST", f"/card/{SECRET}/")
        assert line.getresponse().status == 403
        line.close()
        # With one worker, this answer shows that the last request's lines have been written.
        Visitor(server.port).get("/healthz")
        assert "(CSRF cookie not set.): /card/[hidden]/" in server.log
        assert SECRET not in server.log


@pytest.mark.hosting
def test_nginx_passes_secrets_on_and_logs_none_even_when_tercet_is_down(
    instance, tmp_path, monkeypatch
):
    require("nginx")
    require("openssl")
    main = "tests.hosting.test_scaling_out.MAIN_CONFIGURATION"
    monkeypatch.setattr(main, MAIN_CONFIGURATION.replace("access.log upstreams", "access.log"))
    site = Site(
        tmp_path, instance, [SimpleNamespace(port=free_port())] * 2, free_port(), free_port()
    )
    instance.settings |= {"TERCET_SITE_URL": f"https://{HOST}", "TERCET_TRUSTED_PROXY": "127.0.0.1"}
    with nginx(site):
        with instance.serve(site.backends[0].port):
            visitor = site.visitor()
            assert "does not work any more" in visitor.post(PATHS[0], {}).text
            assert f"next={PATHS[2]}" in visitor.get(f"/accounts/login/?next={PATHS[2]}").text
        for address in ADDRESSES:
            replies = [
                visitor.get(address),
                visitor.get("/learn/", {"Referer": f"https://{HOST}{address}"}),
                visitor.post(address, {}, {"Content-Length": str(2**21)}),
                visitor.get(address, {"Cookie": "a" * 9000}),
                Visitor(site.http_port, {"Host": HOST}).get(address),
                Visitor(site.https_port, {"Host": HOST}).get(address),
            ]
            assert [reply.status_code for reply in replies] == [502, 502, 413, 400, 301, 400]
        visitor.get("/card/not-me/")
        access, errors = tmp_path / "access.log", tmp_path / "error.log"
        wait_until(lambda: "/card/not-me/" in access.read_text(), "nginx's log")
    assert "/card/not-me/" in errors.read_text()
    assert SECRET not in access.read_text() + errors.read_text()
