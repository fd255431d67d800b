"""Two gunicorn instances on one PostgreSQL, behind nginx with the configuration in the docs."""

import secrets
import socket
import ssl
import subprocess
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from http.client import HTTPSConnection
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlencode

import psutil
import psycopg
import pytest

from tests.games.views.markup import read
from tests.hosting.conftest import require
from tests.hosting.servers import ROOT, Instance, find_program, free_port, running, wait_until
from tests.hosting.visitors import PATIENCE_S, Visitor

pytestmark = pytest.mark.hosting

HOST = "tercet.example.org"
MAIN_CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    log_format upstreams "$uri $upstream_addr";
    access_log access.log upstreams;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    include site.conf;
}
"""


@dataclass
class Site:
    folder: Path
    instance: Instance
    backends: list
    http_port: int
    https_port: int

    @property
    def tls(self):
        return ssl.create_default_context(cafile=self.folder / "fullchain.pem")

    def visitor(self, address=None, **headers):
        headers |= {"Host": HOST, "Origin": f"https://{HOST}"}
        return Visitor(self.https_port, headers, tls=self.tls, address=address)

    def upstreams(self, path, count):
        """Which backend answered each of the `count` requests for `path`."""

        def logged():
            lines = (self.folder / "access.log").read_text().splitlines()
            return [line.split()[1] for line in lines if line.startswith(f"{path} ")]

        wait_until(lambda: len(logged()) >= count, "nginx's log")
        return logged()[-count:]


@contextmanager
def nginx(site):
    certificate = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=tercet"
    certificate += " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    subprocess.run(["openssl", *certificate.split()], cwd=site.folder, check=True)
    configuration = (ROOT / "docs/nginx.conf").read_text()
    for theirs, ours in {
        "127.0.0.1:8001;": f"127.0.0.1:{site.backends[0].port};",
        "127.0.0.1:8002;": f"127.0.0.1:{site.backends[1].port};",
        "listen 80;": f"listen 127.0.0.1:{site.http_port};",
        "listen 443 ": f"listen 127.0.0.1:{site.https_port} ",
        "/etc/ssl/tercet": str(site.folder),
    }.items():
        assert theirs in configuration
        configuration = configuration.replace(theirs, ours)
    (site.folder / "site.conf").write_text(configuration)
    (site.folder / "nginx.conf").write_text(MAIN_CONFIGURATION)
    command = [find_program("nginx"), "-p", site.folder, "-c", "nginx.conf", "-e", "stderr"]
    with running(command, site.https_port, site.folder / "error.log"):
        yield


@pytest.fixture(scope="module")
def site(copy_of_prepared, new_database, tmp_path_factory):
    require("nginx")
    require("openssl")
    shared = {
        "DATABASE_URL": new_database(),
        "TERCET_SECRET_KEY": secrets.token_urlsafe(50),
        "TERCET_SITE_URL": f"https://{HOST}",
        "TERCET_TRUSTED_PROXY": "127.0.0.1",
        "TERCET_TRUST_REQUEST_START": "on",
    }
    machines = [copy_of_prepared(**shared) for _ in range(2)]
    machines[0].run("prepare")
    with ExitStack() as stack:
        backends = [stack.enter_context(one.gunicorn("--workers=1")) for one in machines]
        site = Site(
            tmp_path_factory.mktemp("nginx"), machines[0], backends, free_port(), free_port()
        )
        with nginx(site):
            yield site


def test_one_games_claims_alternate_between_instances(site):
    game = site.visitor().sign_up("Ada").begin("sprint10").finish()
    assert game.finds == 10
    upstreams = site.upstreams(f"{game.url}claim/", 10)
    assert all(one != following for one, following in pairwise(upstreams))
    assert "Ada" in read(site.visitor().get("/leaderboards/?mode=sprint10")).text
    site.instance.run("verify_games")


def test_a_claim_sent_to_both_instances_at_once_counts_once(site):
    game = site.visitor().begin()
    claim = game.next_claim()
    for line in [game.send(claim), game.send(claim)]:
        read(game.receive(line))
    assert len(set(site.upstreams(f"{game.url}claim/", 2))) == 2
    game.catch_up()
    assert game.finds == 1


def test_failed_sign_ins_add_up_across_instances(site):
    site.visitor().sign_up("Bob")
    guesser = site.visitor()
    for _ in range(5):
        assert "don't match" in read(guesser.sign_in("Bob", "a guess")).text
    assert len(set(site.upstreams("/accounts/login/", 5))) == 2
    for _ in range(2):
        assert "Too many failed sign-ins" in read(guesser.sign_in("Bob")).text


def test_limits_count_the_visitors_own_address_whatever_they_claim(site):
    def counts_after_a_guest(address, claimed):
        site.visitor(address, **{"X-Forwarded-For": claimed}).begin()
        with psycopg.connect(site.instance.settings["DATABASE_URL"]) as database:
            return set(database.execute("SELECT cache_key FROM rate_limits"))

    known = counts_after_a_guest("127.0.0.7", "192.0.2.9")
    assert counts_after_a_guest("127.0.0.7", "192.0.2.10") <= known
    assert len(counts_after_a_guest("127.0.0.8", "192.0.2.9") - known) == 1


def test_a_claim_is_timed_from_its_last_byte_at_nginx_and_not_by_the_player_or_a_worker(site):
    game = site.visitor().begin()
    claim = game.next_claim()
    body = urlencode(claim, doseq=True).encode()
    cookies = game.visitor.cookies
    headers = game.visitor.headers | {
        "Content-Type": "application/x-www-form-urlencoded",
        "Content-Length": str(len(body)),
        "X-CSRFToken": cookies["csrftoken"].value,
        "Cookie": "; ".join(f"{name}={one.value}" for name, one in cookies.items()),
        "X-Request-Start": f"t={time.time() - 30:.3f}",
    }
    line = HTTPSConnection("127.0.0.1", site.https_port, context=site.tls, timeout=PATIENCE_S)
    with ExitStack() as busy:
        for backend in site.backends:
            for worker in psutil.Process(backend.process.pid).children():
                worker.suspend()
                busy.callback(worker.resume)
        line.request("POST", f"{game.url}claim/", body[:-1], headers)
        time.sleep(0.3)
        # nginx and the game both round their times down to milliseconds.
        unfinished_at = datetime.now(UTC) - timedelta(milliseconds=20)
        line.send(body[-1:])
        time.sleep(1)
        queued_until = datetime.now(UTC)
    read(game.receive(line))
    with psycopg.connect(site.instance.settings["DATABASE_URL"]) as database:
        [(started_at, at_ms)] = database.execute(
            "SELECT started_at, at_ms FROM games_find JOIN games_game ON game_id = games_game.id "
            "WHERE claim_id = %s",
            [claim["claim_id"]],
        )
    assert unfinished_at < started_at + timedelta(milliseconds=at_ms) < queued_until


def test_https_brings_secure_cookies_and_hsts(site):
    visitor = site.visitor()
    reply = visitor.get(visitor.begin().url)
    assert reply.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert visitor.cookies["sessionid"]["secure"]
    assert visitor.cookies["csrftoken"]["secure"]


def test_a_form_from_another_origin_is_refused(site):
    read(site.visitor().post("/games/new/", {}, {"Origin": "https://other.example.org"}), 403)


def test_plain_http_leads_to_https(site):
    reply = Visitor(site.http_port, {"Host": HOST}).get("/learn/")
    assert (reply.status_code, reply.headers["Location"]) == (301, f"https://{HOST}/learn/")


def test_only_the_trusted_proxy_is_believed(site):
    backend, headers = site.backends[0], {"Host": HOST, "X-Forwarded-Proto": "https"}
    assert Visitor(backend.port, headers).get("/learn/").status_code == 200
    assert Visitor(backend.port, headers, address="127.0.0.2").get("/learn/").status_code == 301
    assert "from 127.0.0.2. If that is your proxy, name it in TERCET_TRUSTED_PROXY" in backend.log


def test_the_health_check_needs_no_https(site):
    assert Visitor(site.backends[0].port).get("/healthz").status_code == 200


def test_stalled_requests_tie_up_no_worker(site):
    stalled = f"POST /games/new/ HTTP/1.1\r\nHost: {HOST}\r\nContent-Length: 99\r\n\r\nmo"
    with ExitStack() as stack:
        for _ in range(40):
            plain = socket.create_connection(("127.0.0.1", site.https_port))
            secure = stack.enter_context(site.tls.wrap_socket(plain, server_hostname="127.0.0.1"))
            secure.sendall(stalled.encode())
        assert site.visitor().begin("sprint10").finish().finds == 10
