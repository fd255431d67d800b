"""A teacher and two pupils, each on a device of their own, from an empty site to a played round."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import TOUCH, Screen, fill_sign_up

CLASS_LIST = "First name\tLast name\nZoë\tMartin\n\n小明\t\n Sam \tOkafor\n"
ZOE, MING, SAM = "Zoë Martin", "小明", "Sam Okafor"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_link(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def make_club(teacher):
    teacher.goto("/accounts/signup/?next=/clubs/")
    fill_sign_up(teacher, "MsLovelace")
    teacher.locator("[name=name]").fill("Year 5")
    press(teacher, "Make the club")
    expect(teacher.get_by_role("heading", level=1)).to_have_text("Year 5")


def paste_class(teacher):
    open_link(teacher, "Pupils")
    teacher.locator("[name=names]").fill(CLASS_LIST)
    press(teacher, "Check the names")
    understood = teacher.locator("#checked-names [name=names]")
    expect(understood).to_have_value(f"{ZOE}\n{MING}\n{SAM}")
    press(teacher, "Make sign-in cards")
    expect(teacher.locator(".sign-in-card")).to_have_count(3)


def play_round(pupil, *, misses):
    press(pupil, "Play the round")
    screen = Screen(pupil).ready()
    first_board = screen.codes()
    for _ in range(misses):
        with pupil.expect_response("**/claim/"):
            screen.tap(screen.non_set())
        expect(screen.picked).to_have_count(0)
    screen.finish(using=screen.tap)
    expect(screen.result).to_have_attribute("data-misses", str(misses))
    return first_board


@pytest.mark.sample
def test_a_lesson_from_start_to_finish(new_page, served_to_the_network, live_server):
    teacher, zoe, ming = new_page(), new_page(**TOUCH), new_page(**TOUCH)
    make_club(teacher)
    paste_class(teacher)

    # The teacher is on localhost, and the cards are not. That network is made up, so the pupils
    # take all but its address from them.
    site = f"http://192.168.1.20:{urlsplit(live_server.url).port}"
    zoes_card, mings_card = (teacher.locator(".sign-in-card", has_text=n) for n in (ZOE, MING))
    expect(zoes_card.locator(".card-address")).to_contain_text(f"{urlsplit(site).netloc}/card")
    expect(teacher.locator("#address-warning")).to_have_count(0)
    link = mings_card.get_attribute("data-link")
    assert link.startswith(f"{site}/")

    zoe.goto("/card/")
    zoe.locator("[name=words]").fill(zoes_card.locator(".card-words").inner_text().title())
    press(zoe, "Sign in")
    ming.goto(link.removeprefix(site))
    press(ming, "Yes, sign me in")
    for pupil, name in ((zoe, ZOE), (ming, MING)):
        expect(pupil.locator(".own-name")).to_have_text(name)
        expect(pupil.get_by_role("button", name="Play the round")).to_have_count(0)
    zoe.evaluate("window.isSamePage = true")

    teacher.once("dialog", lambda question: question.accept())
    open_link(teacher, "Rounds")
    teacher.locator("#mode-chooser").click()
    teacher.get_by_label("Junior").check()
    press(teacher, "Start the round")
    open_link(teacher, "Show on a projector")
    wall, done = teacher.locator("#wall li"), teacher.locator("#wall .done bdi")
    expect(wall).to_have_count(3)
    expect(done).to_have_count(0)

    expect(zoe.get_by_role("button", name="Play the round")).to_be_visible()
    assert zoe.evaluate("window.isSamePage")
    zoes_board = play_round(zoe, misses=0)
    expect(done).to_have_text([ZOE])
    assert play_round(ming, misses=1) == zoes_board
    expect(done).to_have_count(2)

    open_link(teacher, "Back to the round")
    open_link(teacher, "Progress")
    rows = {n: teacher.locator("#members-progress tr", has_text=n) for n in (ZOE, MING, SAM)}
    for name, games in ((ZOE, "1"), (MING, "1"), (SAM, "0")):
        expect(rows[name].get_by_role("cell").first).to_have_text(games)
    expect(rows[ZOE]).to_contain_text("100%")
    expect(rows[MING]).not_to_contain_text("100%")
