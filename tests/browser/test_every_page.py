"""Every kind of page in every language, with one load of each.

The languages share out the looks. Axe sees English on a laptop, and the others on the narrowest
phone, dark and light by turns.
"""

import pytest
from django.conf import settings

from tests.browser.helpers import LAPTOP, SMALL_PHONE, axe_violations, set_text_size, sign_in, size
from tests.catalogues import TRANSLATED
from tests.every_page import MISSING, every_page

LANGUAGES = [settings.LANGUAGE_CODE, *TRANSLATED]
SCROLLS_SIDEWAYS = "document.documentElement.scrollWidth > innerWidth"


def faults_on(page, path, language):
    page.set_viewport_size(LAPTOP if language == settings.LANGUAGE_CODE else SMALL_PHONE)
    assert page.goto(path).status == (404 if path == MISSING else 200), path
    assert "next=" not in page.url, f"{path} asks to sign in"
    assert page.locator("html").get_attribute("lang") == language
    faults = axe_violations(page)
    page.set_viewport_size(SMALL_PHONE)
    if page.evaluate(SCROLLS_SIDEWAYS):
        faults.append("The page scrolls sideways.")
    return [f"{language} {path} {fault}" for fault in faults]


@pytest.mark.parametrize("shift", range(len(LANGUAGES)))
def test_axe_finds_nothing_and_nothing_scrolls_sideways(new_page, clock, expected_errors, shift):
    """Each case deals all the pages out among the languages, starting with a different one."""
    expected_errors.append("status of 404")
    visits, faults = every_page(clock), []
    for number, language in enumerate(LANGUAGES):
        page = new_page(locale=language, color_scheme=("light", "dark")[number % 2])
        for player, paths in visits:
            if player:
                sign_in(page, player)
            share = paths[(number + shift) % len(LANGUAGES) :: len(LANGUAGES)]
            faults += [fault for path in share for fault in faults_on(page, path, language)]
        page.close()
    assert not faults, "\n".join(faults)


def test_no_page_scrolls_sideways_with_long_words_at_twice_the_size(
    new_page, clock, expected_errors
):
    expected_errors.append("status of 404")
    page, too_wide = new_page(locale="de", viewport=size(375, 664)), []
    set_text_size(page, 32)
    for player, paths in every_page(clock):
        if player:
            sign_in(page, player)
        for path in paths:
            page.goto(path)
            if page.evaluate(SCROLLS_SIDEWAYS):
                too_wide.append(path)
    assert too_wide == []
