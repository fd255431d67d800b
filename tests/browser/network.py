"""A slow or broken connection between the page and the server."""

from time import monotonic
from urllib.parse import parse_qs

from games.engine import code_of
from games.models import Find, Game
from tests.browser.helpers import PATIENCE_MS
from tests.playing import board_of

CLAIMS = "**/claim/"
TROUBLE = "Can't reach the server"
# What Chromium and htmx log when a request fails.
FAILED_REQUEST = r"Failed to load resource|^htmx:|Response Status Error Code"


def add_delay(page, ms):
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    conditions = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.emulateNetworkConditions", conditions | {"latency": ms})


def stored_finds():
    return [tuple(map(code_of, find.cards)) for find in Find.objects.order_by("turn")]


def stored_board():
    return [code_of(card) for card in board_of(Game.objects.get()).cards]


def claimed_in(request):
    return tuple(parse_qs(request.post_data)["card"])


class HeldRequests:
    """Stops each request for `address` on its way out, for the test to pass on or to lose."""

    def __init__(self, page, address, *, may_time_out=False):
        self.page = page
        self.waiting = []
        self._is_open = False
        page.route(address, self._arrive)
        # A key press could overtake the new route. A script waits its turn in the page.
        page.evaluate("null")
        if not may_time_out:
            # On a busy machine, a test may hold a request for longer than the page would wait.
            page.evaluate("() => { if (window.htmx) htmx.config.timeout = 0; }")

    def _arrive(self, route):
        if self._is_open:
            route.continue_()
        else:
            self.waiting.append(route)

    def take(self):
        deadline = monotonic() + PATIENCE_MS / 1000
        while not self.waiting:
            assert monotonic() < deadline, "The page sent no such request."
            # Playwright delivers routes only while it is being called.
            self.page.wait_for_timeout(10)
        return self.waiting.pop(0)

    def stop_holding(self):
        self._is_open = True
        while self.waiting:
            self.waiting.pop(0).continue_()


class HeldClaims(HeldRequests):
    def __init__(self, page, **options):
        super().__init__(page, CLAIMS, **options)
