"""Settings that are changed in the middle of a game, and not yet saved."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import PHONE, axe_violations

SAVE_AND_RETURN = "Save and go back to my game"


@pytest.fixture
def page_of_settings(screen):
    screen.page.get_by_role("link", name="Settings").click()
    screen.page.wait_for_url(lambda url: "/settings/" in url)
    screen.page.set_viewport_size(PHONE)
    return screen.page


def type_too_few_keys(page):
    page.get_by_label("Keys that I choose").check()
    page.get_by_label("My keys").fill("abc")


@pytest.mark.sample
def test_the_way_back_saves_what_was_changed(screen, page_of_settings):
    page = page_of_settings
    expect(page.get_by_text("Not saved yet.")).to_be_hidden()
    page.locator("[name=hide_clock]").check()
    expect(page.get_by_text("Not saved yet.")).to_be_in_viewport()
    expect(page.get_by_role("link", name="Back to my game")).to_be_hidden()
    assert axe_violations(page) == []
    screen.press(SAVE_AND_RETURN)
    expect(screen.ready().clock).to_be_hidden()


def test_any_other_way_out_asks_first_unless_the_change_was_undone(screen, page_of_settings):
    page, asked = page_of_settings, []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    page.locator("[name=hide_clock]").check()
    with page.expect_event("dialog"):
        page.locator(".brand").click(no_wait_after=True)
    page.locator("[name=hide_clock]").uncheck()
    page.get_by_role("link", name="Back to my game").click()
    screen.ready()
    assert asked == ["beforeunload"]


def test_a_refused_save_opens_at_its_error(screen, page_of_settings):
    page = page_of_settings
    type_too_few_keys(page)
    screen.press(SAVE_AND_RETURN)
    expect(page.get_by_text("You typed 3 keys")).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("My keys")).to_be_focused()
    expect(page.get_by_text("Not saved yet.")).to_be_visible()


@pytest.mark.parametrize("instead", ["Right hand", "Pick cards with the keyboard"])
def test_keys_that_are_no_longer_chosen_refuse_no_save(screen, page_of_settings, player, instead):
    page = page_of_settings
    type_too_few_keys(page)
    page.get_by_label(instead).click()
    screen.press("Save settings")
    expect(page.get_by_text("Settings saved.")).to_be_visible()
    player.refresh_from_db()
    assert player.own_keys == ""
    assert (player.key_preset == "right") is player.card_keys
