import pytest
from playwright.sync_api import expect

from accounts.models import User
from accounts.palettes import COLOUR_BLIND
from tests.browser.decks import A_SET, COLOUR_MISS
from tests.browser.helpers import Screen, axe_violations, boxes, fill_sign_up, prefer, style_of

LIGHT_PAPER, DARK_PAPER = "rgb(243, 240, 232)", "rgb(28, 27, 25)"
NOTE_TONES = """
window.tones = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) {
  tones.push(this.frequency.value);
  start.call(this, when);
};
"""


def choose(page, *labels):
    page.goto("/accounts/settings/")
    for label in labels:
        page.get_by_label(label, exact=True).check()


def save(page):
    page.get_by_role("button", name="Save settings").click()
    expect(page.get_by_text("Settings saved.")).to_be_visible()


def play(page, top=()):
    """A game for the guest whom saving the settings has made."""
    return Screen.deal(page, User.objects.get(), top=top)


@pytest.mark.parametrize(
    ("choice", "on_light_device", "on_dark_device"),
    [
        ("Follow my device", LIGHT_PAPER, DARK_PAPER),
        ("Light", LIGHT_PAPER, LIGHT_PAPER),
        ("Dark", DARK_PAPER, DARK_PAPER),
    ],
)
def test_the_theme_follows_the_choice_or_the_device(page, choice, on_light_device, on_dark_device):
    choose(page, choice)
    save(page)
    for device, paper in (("light", on_light_device), ("dark", on_dark_device)):
        page.emulate_media(color_scheme=device)
        expect(page.locator("body")).to_have_css("background-color", paper)


@pytest.mark.sample
def test_the_colour_blind_palette_changes_the_ink_and_every_colour_word(page):
    choose(page, "Colour-blind")
    expect(page.locator("#preview .face").first).to_have_attribute("color", "#d55e00")
    save(page)
    screen = play(page, top=COLOUR_MISS)
    expect(screen.card("1000")).to_have_accessible_name("two solid orange ovals")
    expect(screen.card("1000").locator(".face")).to_have_css("color", "rgb(213, 94, 0)")
    screen.pick(COLOUR_MISS)
    expect(screen.message).to_contain_text("two are orange and one is black")
    page.goto("/learn/")
    expect(page.get_by_text("orange, blue, black")).to_be_visible()
    expect(page.locator("main")).not_to_contain_text("purple")


def test_colours_of_ones_own_are_previewed_used_and_named(page):
    choose(page, "My own")
    page.get_by_label("First colour").fill("#8b4513")
    expect(page.locator("#preview .face").first).to_have_attribute("color", "#8b4513")
    save(page)
    card = play(page, top=A_SET).card("0000")
    expect(card).to_have_accessible_name("one solid brown oval")
    expect(card.locator(".face")).to_have_css("color", "rgb(139, 69, 19)")


def test_a_mark_gives_each_cards_colour_and_is_dealt_with_new_cards(page):
    choose(page, "Mark each card's colour")
    save(page)
    screen = play(page)
    screen.find()
    marks = screen.cards.locator("[href^='#mark']")
    shown = marks.evaluate_all("marks => marks.map(mark => mark.getAttribute('href'))")
    assert shown == [f"#mark-{code[3]}" for code in screen.codes()]


@pytest.mark.parametrize(("choice", "is_wide"), [("Upright", False), ("Sideways", True)])
def test_cards_lie_as_chosen(page, choice, is_wide):
    choose(page, choice)
    save(page)
    card = play(page).cards.first
    for box in boxes(card) + boxes(card.locator(".face")):
        assert (box["width"] > box["height"]) is is_wide


def test_key_labels_are_off_until_chosen(page):
    choose(page)
    save(page)
    screen = play(page)
    address = page.url
    assert style_of(screen.cards.first, "content", "::after") == "none"
    choose(page, "Show each card's key")
    save(page)
    page.goto(address)
    expect(screen.cards.first).to_have_attribute("data-key", "q")
    assert style_of(screen.cards.first, "content", "::after") == '"q"'


def test_a_hidden_clock_still_times_the_game(deal, player):
    prefer(player, hide_clock=True)
    screen = deal("junior")
    expect(screen.clock).to_be_hidden()
    screen.finish()
    assert int(screen.result.get_attribute("data-ms")) > 0


def test_sound_is_off_until_chosen_and_tells_a_find_from_a_miss(deal, page, player):
    page.add_init_script(NOTE_TONES)
    deal().find()
    assert page.evaluate("tones") == []

    prefer(player, sound=True)
    screen = deal()
    screen.find()
    *picks, first, second = page.evaluate("tones.splice(0)")
    assert len(picks) == 3
    assert first < second
    screen.pick(screen.non_set())
    expect(screen.message).to_contain_text("Not a set")
    *_, first, second = page.evaluate("tones")
    assert first > second


def test_settings_changed_in_another_tab_redraw_the_whole_game(screen, player):
    page = screen.page
    prefer(player, colours="colour-blind", colour_marks=True, card_keys=False, theme="dark")
    screen.find(A_SET)
    inks = screen.cards.locator(".face").evaluate_all(
        "all => all.map(f => f.getAttribute('color'))"
    )
    assert set(inks) <= set(COLOUR_BLIND.colours)
    expect(screen.cards.locator("[href^='#mark']")).to_have_count(len(inks))
    expect(page.locator("#board [aria-keyshortcuts]")).to_have_count(0)
    expect(page.locator("body")).to_have_css("background-color", DARK_PAPER)

    prefer(player, card_keys=True, key_labels=True, hide_clock=True, orientation="sideways")
    page.evaluate('document.dispatchEvent(new Event("visibilitychange"))')
    expect(screen.clock).to_be_hidden()
    assert style_of(screen.cards.first, "content", "::after") == '"q"'
    assert all(box["width"] > box["height"] for box in boxes(screen.cards))
    with page.expect_response("**/claim/") as reply:
        screen.find(using=screen.type)
    assert 'id="table"' not in reply.value.text()


def test_a_game_follows_a_new_shape_and_new_keys(screen, player):
    prefer(player, board_shape="columns", key_preset="custom", own_keys="éàùqsdwxcrty")
    screen.page.evaluate('document.dispatchEvent(new Event("visibilitychange"))')
    expect(screen.cards.first).to_have_attribute("data-key", "é")
    assert len({box["x"] for box in boxes(screen.cards)}) == 3


def test_names_and_keys_are_previewed_and_then_saved(page):
    choose(page, "My own", "Three columns", "Keys that I choose")
    page.get_by_label("First colour").fill("#666666")
    page.get_by_label("Name of colour 2").fill("mint")
    page.get_by_label("My keys").fill("U, I, O\nJ, K, L\nqwe asd")
    expect(page.locator("#board-preview span").first).to_have_attribute("data-tall", "U")
    expect(page.get_by_text("The game calls them grey, mint and purple.")).to_be_visible()
    expect(page.get_by_label("Name of colour 1")).to_have_attribute("placeholder", "grey")
    assert axe_violations(page) == []
    save(page)
    expect(page.get_by_label("My keys")).to_have_value("uio jkl qwe asd")
    screen = play(page, top=("0001", "1001", "2001"))
    page.keyboard.press("u")
    expect(screen.picked).to_have_accessible_name("one solid mint oval")


def test_a_guests_preferences_come_with_them_when_they_sign_up(page):
    choose(page, "Dark", "Three rows", "Right hand")
    save(page)
    page.locator("main").get_by_role("link", name="Sign up").click()
    fill_sign_up(page, "Marsha")
    expect(page.get_by_role("link", name="Marsha")).to_be_visible()
    expect(page.locator("body")).to_have_css("background-color", DARK_PAPER)
    member = User.objects.get(username="Marsha")
    assert (member.board_shape, member.key_preset) == ("rows", "right")
