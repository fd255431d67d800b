"""`serve` on SQLite, as a club runs it."""

import re
import time
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection
from urllib.parse import urlencode, urljoin

import pytest

from tests.games.views.markup import read
from tests.hosting.faults import query, wait_until_read, write_lock
from tests.hosting.servers import ONE_WORKER
from tests.hosting.visitors import PATIENCE_S, Visitor

pytestmark = [pytest.mark.hosting, pytest.mark.sample]

COLD_LOAD_BYTES = 60_000


@pytest.fixture(scope="module")
def club(copy_of_prepared):
    return copy_of_prepared()


@pytest.fixture(scope="module")
def server(club):
    with club.serve(arguments=ONE_WORKER) as server:
        yield server


@pytest.fixture
def visitor(server):
    return Visitor(server.port)


def test_a_healthy_server_says_so(visitor):
    reply = visitor.get("/healthz")
    assert (reply.status_code, reply.text) == (200, "ok\n")
    assert "no-store" in reply.headers["Cache-Control"]


def test_the_wrong_host_is_refused_and_the_log_names_the_setting(server, visitor):
    read(visitor.get("/", {"Host": "other.example.org"}), 400)
    assert re.search(r"other\.example\.org.*TERCET_SITE_URL", server.log)


def test_a_crash_is_logged_and_not_shown(club, server, visitor):
    game = visitor.begin()
    uuid = game.url.split("/")[2].replace("-", "")
    query(club.database, "UPDATE games_game SET deck = 'scribble' WHERE uuid = ?", uuid)
    assert "scribble" not in read(visitor.get(game.url), 500).text
    assert re.search(f"ERROR .*{game.url}\nTraceback.*scribble", server.log, re.DOTALL)


def load_with_its_files(visitor, url):
    """Every reply that a browser with an empty cache needs, by address."""
    replies = {url: visitor.get(url)}
    page = read(replies[url])
    wanted = [one["src"] for one in page.all(having="src")]
    wanted += [link["href"] for link in page.all("link")]
    while wanted:
        if (path := wanted.pop()) not in replies:
            replies[path] = visitor.get(path)
            imports = re.findall(r"""(?:from|import) ?\(?["'](\.[^"']+)""", replies[path].text)
            wanted += [urljoin(path, name) for name in imports]
    return replies


def test_a_cold_load_of_the_game_page_is_small_hashed_and_compressed(visitor):
    url = visitor.post("/games/new/", {"mode": "classic"}).headers["Location"]
    files = load_with_its_files(visitor, url)
    replies = [*files.values(), visitor.post(f"{url}start/", {})]
    assert {reply.status_code for reply in replies} == {200}
    assert sum(len(reply.body) + len(bytes(reply.headers)) for reply in replies) <= COLD_LOAD_BYTES

    del files[url]
    assert any("/outbox." in path for path in files)
    for path, reply in files.items():
        assert re.search(r"\.[0-9a-f]{12}\.\w+$", path)
        assert reply.headers["X-Content-Type-Options"] == "nosniff"
        assert "immutable" in reply.headers["Cache-Control"]
        assert reply.headers["Content-Encoding"] == "gzip" or len(reply.body) < 500


def test_a_large_request_is_told_the_limit(visitor):
    assert "64 KB at most" in read(visitor.post("/games/new/", {"mode": "x" * 70_000}), 413).text


def test_a_huge_request_is_refused_before_its_body_is_sent(visitor):
    assert visitor.get("/", {"Content-Length": str(10**9)}).status_code == 413


@pytest.mark.parametrize("parameter", ["charset=hex", "CHARSET=utf-16", "name*=nonsense''%41"])
def test_a_request_is_read_as_utf_8_whatever_it_claims(visitor, parameter):
    reply = visitor.get("/leaderboards/?mode=caf%C3%A9", {"Content-Type": f"a/b; {parameter}"})
    assert "café" in read(reply, 400).text


def stamp_of(club, claim):
    [(started_at, at_ms)] = query(
        club.database,
        "SELECT started_at, at_ms FROM games_find JOIN games_game ON game_id = games_game.id "
        "WHERE claim_id = ?",
        claim["claim_id"],
    )
    return datetime.fromisoformat(f"{started_at}Z") + timedelta(milliseconds=at_ms)


def test_a_claim_that_waits_for_a_thread_is_stamped_on_arrival(club, server, visitor):
    game, other = visitor.begin(), Visitor(server.port).begin()
    claim = game.next_claim()
    with write_lock(club.database):
        ahead = [other.send(other.next_claim()) for _ in range(4)]
        wait_until_read(server)
        waiting = game.send(claim)
        wait_until_read(server)
        arrived_by = datetime.now(UTC)
        # Game times are rounded down to milliseconds, which must not hide a later stamp.
        time.sleep(0.01)
    read(game.receive(waiting))
    for line in ahead:
        other.receive(line)
    assert stamp_of(club, claim) <= arrived_by


def test_a_claim_whose_body_comes_late_is_stamped_at_its_last_byte(club, server, visitor):
    game = visitor.begin()
    claim = game.next_claim()
    body = urlencode(claim, doseq=True).encode()
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Content-Length": str(len(body)),
        "X-CSRFToken": visitor.cookies["csrftoken"].value,
        "Cookie": "; ".join(f"{name}={one.value}" for name, one in visitor.cookies.items()),
    }
    line = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_S)
    line.request("POST", f"{game.url}claim/", body[:-1], headers)
    wait_until_read(server)
    begun_by = datetime.now(UTC)
    # Game times are rounded down to milliseconds, which must not pass for an earlier stamp.
    time.sleep(0.01)
    line.send(body[-1:])
    read(game.receive(line))
    assert stamp_of(club, claim) >= begun_by
