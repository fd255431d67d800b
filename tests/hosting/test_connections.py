"""What `serve` does with clients that are slow, silent, numerous or unusual."""

import json
import resource
import select
import signal
import socket
import sys
import time
from contextlib import ExitStack, suppress
from dataclasses import replace
from http.client import HTTPConnection, HTTPResponse, IncompleteRead
from pathlib import Path

import psutil
import pytest

from config.hosting.gateway import POOL_THREADS
from tests.games.views.markup import read
from tests.hosting.faults import file_size_limit, request_head, wait_until_read
from tests.hosting.servers import ONE_WORKER, ROOT, wait_until
from tests.hosting.visitors import PATIENCE_S, Visitor

pytestmark = pytest.mark.hosting

HALF_A_HEAD = b"GET / HTTP/1.1\r\nHo"
HALF_A_BODY = request_head("POST /echo/", "Content-Length: 99") + b"mo"
STALLS = (b"", HALF_A_HEAD, HALF_A_BODY, request_head("GET /healthz") + HALF_A_HEAD)


@pytest.fixture(scope="module")
def new_instance(copy_of_prepared):
    """Makes an instance with the probe routes, after a statement that shortens a wait."""

    def make(statement="pass", **settings):
        instance = copy_of_prepared(
            DJANGO_SETTINGS_MODULE="tests.hosting.probe_settings", PYTHONPATH=str(ROOT), **settings
        )
        program = f"{statement}; from config.cli import main; main()"
        return replace(instance, program=(sys.executable, "-c", program))

    return make


@pytest.fixture(scope="module")
def club(new_instance):
    return new_instance(TERCET_TRUSTED_PROXY="127.0.0.1")


@pytest.fixture(scope="module")
def server(club):
    with club.serve(arguments=ONE_WORKER) as server:
        yield server


@pytest.fixture
def connect():
    """Opens a connection and sends some bytes. It stays open until the test ends."""
    with ExitStack() as stack:

        def connect(server, opening):
            line = socket.create_connection(("127.0.0.1", server.port), PATIENCE_S)
            stack.enter_context(line).sendall(opening)
            return line

        yield connect


def reply_on(line, method="GET"):
    response = HTTPResponse(line, method=method)
    response.begin()
    return response


def read_until_closed(line):
    received = bytearray()
    with suppress(ConnectionResetError):
        while chunk := line.recv(2**20):
            received += chunk
    return received


def post_in_chunks(server, chunks):
    line = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_S)
    line.request("POST", "/echo/", iter(chunks))
    return Visitor(server.port).receive(line)


@pytest.mark.parametrize("path", ["/", "/nowhere/", "/download/1/"])
def test_head_has_no_body_and_the_next_request_works(server, connect, path):
    requests = request_head(f"HEAD {path}") + request_head("GET /healthz", "Connection: close")
    _, second_head, body = read_until_closed(connect(server, requests)).split(b"\r\n\r\n")
    assert second_head.startswith(b"HTTP/1.1 200")
    assert body == b"ok\n"


@pytest.mark.parametrize("target", ["//healthz", "http://localhost/healthz"])
def test_a_doubled_slash_or_a_whole_address_finds_the_page(server, connect, target):
    assert reply_on(connect(server, request_head(f"GET {target}"))).read() == b"ok\n"


def test_a_body_in_chunks_is_read_whole(server):
    assert json.loads(post_in_chunks(server, [b"one ", b"two"]).text)["body"] == "one two"


@pytest.mark.parametrize(("extra", "status"), [(b"", 200), (b"x", 413)])
def test_a_body_in_chunks_has_the_same_limit(server, extra, status):
    assert post_in_chunks(server, [b"x" * 2**16 + extra]).status_code == status


def test_a_body_without_end_is_refused_before_it_ends(server, connect):
    head = request_head("POST /echo/", "Transfer-Encoding: chunked")
    response = reply_on(connect(server, head + b"fffffff\r\n" + b"x" * 2**21))
    assert response.status == 413
    assert b"64 KB at most" in response.read()


def test_a_client_that_sends_everything_before_it_reads_is_told_the_limit(server, connect):
    head = request_head("POST /echo/", "Content-Length: 1000000", "Connection: close")
    assert reply_on(connect(server, head + b"x" * 1_000_000)).status == 413


def test_a_head_without_end_is_refused(server, connect):
    line = connect(server, b"GET / HTTP/1.1\r\nCookie: ".ljust(2**16 + 1, b"x"))
    assert reply_on(line).status == 431


def test_an_address_that_is_not_percent_encoded_is_refused_without_a_crash(server, connect):
    logged = server.log
    assert reply_on(connect(server, request_head("GET /leaderboards/?mode=café"))).status == 400
    assert server.log == logged


def test_a_header_with_underscores_cannot_pose_as_the_proxys(server):
    headers = {
        "X-Forwarded-For": "192.0.2.1",
        "X_Forwarded_For": "192.0.2.66",
        "X_Forwarded_Proto": "https",
    }
    seen = json.loads(Visitor(server.port).get("/echo/", headers).text)
    assert (seen["address"], seen["scheme"]) == ("192.0.2.1", "http")


def test_play_goes_on_while_slow_requests_wait_for_a_thread(club, server):
    visitor = Visitor(server.port)
    game = visitor.begin()
    stuck = [visitor.send("/admin/stuck/") for _ in range(POOL_THREADS)]
    try:
        wait_until_read(server)
        slow = [
            visitor.send("/stats/games.csv"),
            visitor.send("/accounts/login/", {"login": "nobody", "password": "wrong"}),
        ]
        wait_until_read(server)
        game.find()
        for move in ("hint", "pause", "resume", "start", "give-up"):
            assert visitor.post(f"{game.url}{move}/", {}).status_code in {200, 302}
        read(visitor.get("/accounts/login/"))
        visitor.begin().find()
        assert select.select([line.sock for line in slow], [], [], 0)[0] == []
    finally:
        (club.folder / "release").touch()
    assert {visitor.receive(line).status_code for line in stuck + slow} == {200}


def test_a_body_that_its_client_breaks_off_is_not_acted_on(server, connect):
    logged = server.log
    line = connect(server, request_head("POST /games/new/", "Content-Length: 99") + b"mo")
    wait_until_read(server)
    line.close()
    wait_until_read(server)
    read(Visitor(server.port).get("/"))
    # Django would have logged that the form has no CSRF token.
    assert server.log == logged


def test_paused_downloads_hold_no_thread_and_little_memory_and_can_go_on(server, connect):
    read(Visitor(server.port).get("/"))
    before_mb = server.memory_mb()
    lines = [connect(server, request_head("GET /download/32/")) for _ in range(POOL_THREADS + 1)]
    paused = list(map(reply_on, lines))
    read(Visitor(server.port).get("/"))
    assert server.memory_mb() < before_mb + 16
    assert {len(response.read()) for response in paused} == {32 * 2**20}


def test_a_download_that_fails_part_of_the_way_is_an_error_and_not_a_short_file(server):
    assert Visitor(server.port).get("/download/broken/").status_code == 500
    wait_until(lambda: "The rest cannot be read" in server.log, "the cause in the log", seconds=10)


@pytest.mark.skipif(not psutil.LINUX, reason="Only Linux can limit a running process's files.")
@pytest.mark.parametrize("room", [0, 100_001])
def test_a_large_reply_arrives_whole_on_a_full_disk(server, room):
    with file_size_limit(server, room):
        reply = Visitor(server.port).get("/download/numbers/")
    assert reply.status_code == 200
    assert list(map(int, reply.body.split())) == list(range(50_000))


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This machine has no IPv6.")
def test_serving_every_ipv6_interface_takes_ipv4_visitors_and_proxies_too(new_instance):
    instance = new_instance(TERCET_TRUSTED_PROXY="127.0.0.1")
    with instance.serve(arguments=("--host", "::")) as server:
        visitor, forwarded = Visitor(server.port), {"X-Forwarded-For": "192.0.2.1"}
        assert json.loads(visitor.get("/echo/").text)["address"] == "127.0.0.1"
        assert json.loads(visitor.get("/echo/", forwarded).text)["address"] == "192.0.2.1"
        line = HTTPConnection("::1", server.port, timeout=PATIENCE_S)
        line.request("GET", "/echo/", headers=forwarded)
        assert json.loads(visitor.receive(line).text)["address"] == "::1"


def test_a_connection_is_kept_while_its_player_thinks(server, connect):
    line = connect(server, request_head("GET /healthz"))
    reply_on(line).read()
    # Many servers allow only 5 s.
    time.sleep(5.5)
    line.sendall(request_head("GET /healthz"))
    assert reply_on(line).status == 200


def with_silence(seconds):
    return f"import config.hosting.gateway as g; g.SILENCE_S = {seconds}"


def test_silent_clients_are_dropped_and_a_slow_one_is_not(new_instance, connect):
    with new_instance(with_silence(2)).serve() as server:
        stalled = [connect(server, opening) for opening in STALLS]
        slow = connect(server, request_head("POST /echo/", "Content-Length: 8"))
        for _ in range(8):
            time.sleep(0.4)
            slow.sendall(b"x")
        assert reply_on(slow).status == 200
        statuses = [read_until_closed(line)[9:12] for line in stalled]
        assert statuses == [b"", b"", b"408", b"200"]
        assert "Traceback" not in server.log


def size_of(open_file):
    """Its process may close it at any moment."""
    with suppress(FileNotFoundError):
        return open_file.stat().st_size
    return 0


@pytest.mark.skipif(not psutil.LINUX, reason="Only Linux shows files that have no name.")
def test_a_download_that_stays_paused_loses_its_file_and_is_seen_to_be_short(new_instance, connect):
    with new_instance(with_silence(1)).serve(arguments=ONE_WORKER) as server:

        def has_a_spool():
            files = (
                file for one in server.processes for file in Path(f"/proc/{one.pid}/fd").iterdir()
            )
            return any(size_of(file) > 31 * 2**20 for file in files)

        paused = reply_on(connect(server, request_head("GET /download/32/")))
        assert has_a_spool()
        wait_until(lambda: not has_a_spool(), "the file to go", seconds=10)
        with pytest.raises(IncompleteRead):
            paused.read()
        assert "Traceback" not in server.log


@pytest.fixture
def many_files():
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(before[0], 4096), before[1]))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, before)


def with_open_files(soft, hard):
    return f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, ({soft}, {hard}))"


def test_thousands_of_stalled_clients_block_no_one(new_instance, many_files, connect):
    with new_instance(with_open_files(256, 8192)).serve() as server:
        stalled = [connect(server, opening) for opening in (b"", HALF_A_HEAD, HALF_A_BODY) * 700]
        assert Visitor(server.port).begin("sprint10").finish().finds == 10
        stalled[0].sendall(request_head("GET /healthz"))
        assert reply_on(stalled[0]).status == 200
        for line in stalled:
            line.close()


def test_when_files_run_short_newcomers_wait_for_silent_clients_to_go(new_instance, connect):
    instance = new_instance(f"{with_open_files(128, 128)}; {with_silence(1)}")
    with instance.serve(arguments=ONE_WORKER) as server:
        idle = [connect(server, b"") for _ in range(150)]
        assert Visitor(server.port).begin("sprint10").finish().finds == 10
        assert read_until_closed(idle[0]) == b""
        assert "Too many open files" not in server.log


def test_no_proxy_is_believed_by_default_and_ctrl_c_stops_quietly(new_instance):
    with new_instance().serve() as server:
        headers = {"X-Forwarded-For": "192.0.2.1", "X-Forwarded-Proto": "https"}
        seen = json.loads(Visitor(server.port).get("/echo/", headers).text)
        assert (seen["address"], seen["scheme"]) == ("127.0.0.1", "http")
        wait_until(lambda: "createsuperuser" in server.log, "the last line of the greeting")
        logged = server.log
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE_S) == 0
        assert server.log == logged


def test_neither_a_stuck_request_nor_a_stalled_client_prevents_a_stop(new_instance, connect):
    with new_instance("import config.hosting.server as s; s.DRAIN_S = 1").serve() as server:
        for opening in (*STALLS, *map(request_head, ("GET /stuck/", "GET /download/32/"))):
            connect(server, opening)
        wait_until_read(server)
        server.process.terminate()
        assert server.process.wait(PATIENCE_S) == 0
