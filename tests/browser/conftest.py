"""Chromium against a live server. Any console error, page error or CSP violation fails a test."""

import os
import re

import pytest
from django.core.management import call_command
from django.db import connections
from django.test import override_settings
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import chromium_path
from tests.browser.decks import TWO_SETS
from tests.browser.helpers import LAPTOP, PATIENCE_MS, Screen, sign_in
from tests.browser.network import FAILED_REQUEST

NO_BROWSER = (
    "The browser tests need Chromium. Get it with `apt install chromium-headless-shell` "
    "or `.venv/bin/playwright install chromium`."
)
REPORT_VIOLATIONS = """
document.addEventListener("securitypolicyviolation", (event) =>
  console.error(`CSP violation: ${event.violatedDirective} ${event.blockedURI}`));
"""


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="package")
def browser(django_db_setup):
    """Playwright keeps an event loop on this thread, so it stops before any other test runs."""
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Django mistakes that loop for asynchronous code, and would refuse every query.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        path = chromium_path(playwright)
        if path is None:
            if os.environ.get("CI"):
                pytest.fail(NO_BROWSER, pytrace=False)
            pytest.skip(NO_BROWSER)
        expect.set_options(timeout=PATIENCE_MS)
        yield playwright.chromium.launch(
            executable_path=path,
            args=["--disable-background-networking", "--disable-component-update"],
        )
        # Connections opened under the loop are out of Django's reach once it stops.
        connections.close_all()


@pytest.fixture(scope="session")
def collected_static(tmp_path_factory):
    folder = tmp_path_factory.mktemp("static")
    with override_settings(STATIC_ROOT=folder):
        call_command("collectstatic", interactive=False, verbosity=0)
    return folder


@pytest.fixture
def expected_errors():
    """Add a pattern for each console error that the test brings about on purpose."""
    return []


@pytest.fixture
def failing_requests(expected_errors):
    expected_errors.append(FAILED_REQUEST)


@pytest.fixture
def new_page(browser, live_server, collected_static, settings, expected_errors):
    """Opens a page with cookies of its own. Takes the options of Playwright's `new_context`."""
    settings.STATIC_ROOT = collected_static
    settings.TERCET_MIN_FIND_MS = 0
    contexts, errors = [], []

    def note(message):
        if message.type == "error":
            errors.append(message.text)

    def open_page(**options):
        # Playwright's routes do not see a page that a service worker fetches.
        defaults = {"viewport": LAPTOP, "service_workers": "block"}
        context = browser.new_context(base_url=live_server.url, **defaults | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(REPORT_VIOLATIONS)
        context.on("console", note)
        context.on("weberror", lambda error: errors.append(f"Page error: {error.error}"))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not [text for text in errors if not any(re.search(p, text) for p in expected_errors)]


@pytest.fixture
def page(new_page):
    """A first-time visitor on a laptop."""
    return new_page()


@pytest.fixture
def member_page(page, player):
    """The same page, signed in as `player`."""
    sign_in(page, player)
    return page


@pytest.fixture
def deal(member_page, player):
    """Opens a new game of `player`, with the codes in `top` on top of its deck."""

    def open_game(mode="classic", top=()):
        return Screen.deal(member_page, player, mode, top)

    return open_game


@pytest.fixture
def screen(deal):
    """A Classic game, just dealt, whose first six slots hold A_SET and ANOTHER_SET."""
    return deal(top=TWO_SETS)
