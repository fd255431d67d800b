"""Firefox and WebKit against a live server. Any script error or CSP violation fails a test."""

from pathlib import Path

import pytest
from django.core.management import call_command
from django.test import override_settings

from tests.cross_browser import browsers
from tests.cross_browser.window import Window

# Every page runs this script before any of ours.
FIRST_SCRIPT = "django_htmx/htmx-2.min.js"


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.browser)


def pytest_collection_modifyitems(items):
    def is_wanted(item):
        return not item.get_closest_marker("firefox_only") or "firefox" in item.callspec.id

    items[:] = filter(is_wanted, items)


@pytest.fixture(
    scope="package",
    # A group stays with one worker, so each browser starts once.
    params=[pytest.param(n, marks=pytest.mark.xdist_group(n)) for n in ("firefox", "webkit")],
)
def driver(request):
    with getattr(browsers, request.param)() as started:
        yield started


@pytest.fixture(scope="package")
def watched_static(tmp_path_factory):
    """The site's static files, whose first script also notes errors."""
    folder = tmp_path_factory.mktemp("watched")
    with override_settings(STATIC_ROOT=folder):
        call_command("collectstatic", interactive=False, verbosity=0)
    parts = (Path(__file__).with_name("note_errors.js"), folder / FIRST_SCRIPT)
    (folder / FIRST_SCRIPT).write_bytes(b"".join(part.read_bytes() for part in parts))
    return folder


@pytest.fixture
def window(driver, live_server, watched_static, settings, player):
    """A laptop's window, signed in as `player`."""
    settings.STATIC_ROOT = watched_static
    settings.TERCET_MIN_FIND_MS = 0
    window = Window(driver, live_server.url, player)
    yield window
    errors = window.take_errors()
    driver.get("about:blank")
    assert errors == []
