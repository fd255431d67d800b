"""Every kind of page in every language, from one set-up and with one load of each.

The languages share out the looks. Axe sees English on a laptop, and the others on the narrowest
phone, dark and light by turns.
"""

from django.conf import settings

from tests.browser.helpers import LAPTOP, SMALL_PHONE, axe_violations, sign_in
from tests.catalogues import TRANSLATED
from tests.every_page import MISSING, every_page


def faults_on(page, path, language):
    page.set_viewport_size(LAPTOP if language == settings.LANGUAGE_CODE else SMALL_PHONE)
    assert page.goto(path).status == (404 if path == MISSING else 200), path
    assert "next=" not in page.url, f"{path} asks to sign in"
    assert page.locator("html").get_attribute("lang") == language
    faults = axe_violations(page)
    page.set_viewport_size(SMALL_PHONE)
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        faults.append("The page scrolls sideways.")
    return [f"{language} {path} {fault}" for fault in faults]


def test_axe_finds_nothing_and_nothing_scrolls_sideways(new_page, clock, expected_errors):
    expected_errors.append("status of 404")
    visits, faults = every_page(clock), []
    for number, language in enumerate([settings.LANGUAGE_CODE, *TRANSLATED]):
        page = new_page(locale=language, color_scheme=("light", "dark")[number % 2])
        for player, paths in visits:
            if player:
                sign_in(page, player)
            faults += [fault for path in paths for fault in faults_on(page, path, language)]
        page.close()
    assert not faults, "\n".join(faults)
