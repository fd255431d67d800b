import socket
import threading
from types import SimpleNamespace

from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel

from config.hosting import polling


def test_a_connection_is_read_at_once_after_two_threads_overlapped_on_it(monkeypatch):
    """The thread of one request is still leaving when the thread of the next begins."""
    monkeypatch.setattr(polling, "_SWEEP_S", 3600)
    sockets, received = polling.Sockets(), []
    entered, may_finish = threading.Event(), threading.Event()
    second = threading.Thread(target=lambda: channel.service(), daemon=True)

    def service(channel):
        if threading.current_thread() is second:
            entered.set()
            may_finish.wait()
            channel.requests.clear()
        else:
            second.start()
            entered.wait()

    monkeypatch.setattr(HTTPChannel, "service", service)
    monkeypatch.setattr(HTTPChannel, "received", lambda _, data: received.append(data))
    ours, theirs = socket.socketpair()
    with ours, theirs:
        server = SimpleNamespace(active_channels={})
        channel = polling.Channel(server, ours, None, Adjustments(), map=sockets)
        channel.requests.append("a request")
        channel.service()
        sockets.poll(0)
        may_finish.set()
        second.join()
        theirs.sendall(b"the next request")
        sockets.poll(0)
    assert received == [b"the next request"]


def test_a_thread_that_finds_its_client_gone_leaves_the_closing_to_the_loop(monkeypatch):
    monkeypatch.setattr(HTTPChannel, "service", lambda channel: channel.send(b"100 Continue"))
    sockets = polling.Sockets()
    ours, theirs = socket.socketpair()
    theirs.close()
    channel = polling.Channel(
        SimpleNamespace(active_channels={}), ours, None, Adjustments(), sockets
    )
    channel.service()
    assert list(sockets.values()) == [channel]
    sockets.poll(0)
    assert not sockets
