"""The page that stands in for the site while its server is out of reach."""

import pytest
from playwright.sync_api import expect

from games.models import Find
from tests.browser.helpers import Screen, axe_violations, fill_sign_in, prefer, sign_in, style_of

pytestmark = pytest.mark.usefixtures("failing_requests")


@pytest.fixture
def page(new_page):
    return new_page(service_workers="allow")


def install(page, language="en-gb"):
    page.goto("/")
    page.evaluate("() => { navigator.serviceWorker.ready.then((one) => (window.ready = one)); }")
    page.wait_for_function(
        "end => window.ready?.active.scriptURL.endsWith(end) && ready.active.state === 'activated'",
        arg=f"-{language}.js",
    )


def cut_off(page):
    page.context.route("**/*", lambda route: route.abort())
    page.context.set_offline(True)


@pytest.mark.sample
def test_it_names_nobody_stores_nothing_and_returns_by_itself(page, player):
    sign_in(page, player)
    install(page)
    cut_off(page)
    page.goto("/stats/")

    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    assert style_of(page.locator("html"), "background-color") == "rgb(243, 240, 232)"
    assert player.username not in page.content()
    assert page.evaluate("caches.keys()") == []
    assert axe_violations(page) == []

    page.context.unroute_all()
    page.context.set_offline(False)
    expect(page.get_by_role("link", name=player.username)).to_be_visible()
    assert page.url.endswith("/stats/")


def test_it_follows_a_change_of_language(page, player):
    sign_in(page, player)
    install(page)
    prefer(player, language="de")
    install(page, "de")
    cut_off(page)
    page.goto("/")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.get_by_role("heading")).to_have_text("Keine Verbindung")


def test_a_sign_in_and_a_claim_go_past_the_worker(page, player):
    install(page)
    page.goto("/accounts/login/")
    with page.expect_response(lambda reply: reply.request.method == "POST") as signing_in:
        fill_sign_in(page, player)
    expect(page.get_by_role("link", name=player.username)).to_be_visible()
    screen = Screen.deal(page, player)
    with page.expect_response("**/claim/") as claim:
        screen.find()

    assert page.evaluate("navigator.serviceWorker.controller !== null")
    assert not signing_in.value.from_service_worker
    assert claim.value.ok
    [source] = page.evaluate(
        "url => performance.getEntriesByName(url).map(one => one.workerFinalSourceType)",
        claim.value.url,
    )
    assert (source, Find.objects.count()) == ("network", 1)
