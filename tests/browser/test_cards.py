"""The cards as they are drawn, judged by their pixels."""

from itertools import combinations, groupby
from math import dist

import pytest
from django.template import Context, Template
from playwright.sync_api import expect

from accounts import palettes
from accounts.models import User
from games.engine import DECK, code_of
from tests.browser.decks import A_SET, opening_with
from tests.browser.helpers import LAPTOP, SMALL_PHONE, Screen, boxes, prefer, sign_in, size
from tests.browser.pixels import WHITE, Picture, grey, rgb

INKS = [rgb(colour) for colour in palettes.STANDARD.colours]
SHOW_ONLY = """([symbols, marks, labels]) => {
  document.getElementById("play").classList.toggle("labelled", labels);
  for (const part of document.querySelectorAll("#board use")) {
    part.style.opacity = Number(part.matches("[href^='#mark']") ? marks : symbols);
  }
}"""


def show(page, cards, row_size):
    """Put these cards, and nothing else, on a real page of the site."""
    source = "{% load tercet %}{% for row in rows %}{% card_row row size %} {% endfor %}"
    context = {"rows": [(card,) for card in cards], "size": row_size, "viewer": User()}
    page.goto("/learn/")
    markup = Template(source).render(Context(context))
    page.locator("main").evaluate("(main, markup) => (main.innerHTML = markup)", markup)
    return page.locator("main .face")


def first_symbols(faces, codes):
    """The box of one symbol of each card, if the card has as many as its code says."""
    figures = boxes(faces.locator("use:first-child"))
    for code, face, figure in zip(codes, boxes(faces), figures, strict=True):
        along = "height" if face["height"] > face["width"] else "width"
        # On a card 180 long, symbols are 50 apart and about 40 deep.
        unit = face[along] / 180
        depth = figure[along] - int(code[0]) * 50 * unit
        assert 30 < depth / unit < 50, code
        yield figure | {along: depth}


def coverage(pixel, ink):
    return dist(pixel, WHITE) / dist(ink, WHITE)


def shading_seen(pixels, ink):
    """0, 1 or 2, as in a card's code."""
    covered = [coverage(pixel, ink) for pixel in pixels]
    if min(covered) > 0.9:
        return 0
    if max(covered) < 0.1:
        return 2
    assert 0.2 < sum(covered) / len(covered) < 0.6
    assert max(covered) - min(covered) > 0.3
    return 1


@pytest.mark.sample
def test_all_81_cards_differ_and_stripes_are_in_each_cards_own_colour(page):
    page.set_viewport_size(size(1024, 1200))
    faces = show(page, DECK, "large")
    picture, drawings = Picture(page), set()
    symbols = first_symbols(faces, map(code_of, DECK))
    for code, face, symbol in zip(map(code_of, DECK), boxes(faces), symbols, strict=True):
        ink, inside = INKS[int(code[3])], picture.across(symbol, 0.4)
        assert shading_seen(inside, ink) == int(code[2]), code
        if code[2] != "2":
            darkest = min(inside, key=grey)
            assert min(INKS, key=lambda other: dist(other, darkest)) == ink, code
        drawings.add(tuple(picture.within(face)))
    assert len(drawings) == 81


def test_the_symbols_on_a_card_never_touch(page):
    faces = show(page, [int(code, 3) for code in ("2000", "2100", "2200")], "large")
    picture = Picture(page)
    for box in boxes(faces):
        rows = range(round(box["top"]) + 4, round(box["bottom"]) - 4)
        columns = range(round(box["left"]) + 4, round(box["right"]) - 4)
        inked = [any(picture.at(x, y) != WHITE for x in columns) for y in rows]
        assert sum(is_inked for is_inked, _ in groupby(inked)) == 3


@pytest.mark.parametrize("orientation", ["upright", "sideways"])
def test_stripes_are_distinct_from_solid_and_open_at_the_smallest_size(
    deal, page, player, orientation
):
    prefer(player, orientation=orientation)
    page.set_viewport_size(SMALL_PHONE)
    screen = deal("chain", top=opening_with(21))
    picture = Picture(page)
    symbols = first_symbols(screen.cards.locator(".face"), screen.codes())
    for code, symbol in zip(screen.codes(), symbols, strict=True):
        seen = shading_seen(picture.across(symbol, 0.3), INKS[int(code[3])])
        assert seen == int(code[2]), code


@pytest.mark.parametrize(
    "viewport", [SMALL_PHONE, size(568, 320), LAPTOP], ids=["small", "small on its side", "laptop"]
)
@pytest.mark.parametrize("orientation", ["upright", "sideways"])
def test_labels_and_marks_never_cover_a_symbol(deal, page, player, viewport, orientation):
    prefer(player, orientation=orientation, key_labels=True, colour_marks=True)
    page.set_viewport_size(viewport)
    screen = deal(top=("2000", "2100", "2200", "2001", "2102", "2201"))
    cards = boxes(screen.cards)[:6]

    def inked(*, symbols=False, marks=False, labels=False):
        page.evaluate(SHOW_ONLY, [symbols, marks, labels])
        picture = Picture(page)
        # A card's own edge is lighter than this.
        return [{at for at, p in enumerate(picture.within(box)) if grey(p) < 190} for box in cards]

    for layers in zip(inked(symbols=True), inked(marks=True), inked(labels=True), strict=True):
        assert all(layers)
        assert not any(a & b for a, b in combinations(layers, 2))


@pytest.mark.parametrize(
    "options",
    [{"color_scheme": "light"}, {"color_scheme": "dark"}, {"forced_colors": "active"}],
    ids=["light", "dark", "forced colours"],
)
def test_cards_keep_their_ink_and_a_pick_shows_without_colour(new_page, player, options):
    page = new_page(**options)
    sign_in(page, player)
    screen = Screen.deal(page, player, top=A_SET)
    [box] = boxes(screen.card("0000"))
    rim = (box["left"] + 2, box["top"] + box["height"] / 2)
    before = Picture(page)
    assert (before.at(*screen.centre("0000")), before.at(*rim)) == (INKS[0], WHITE)

    screen.pick(["0000"])
    expect(screen.picked).to_have_count(1)
    assert grey(Picture(page).at(*rim)) < 100


@pytest.mark.parametrize("theme", ["light", "dark", "system"])
def test_forced_dark_mode_leaves_the_cards_white_with_their_own_ink(new_page, player, theme):
    prefer(player, theme=theme)
    page = new_page(color_scheme="dark")
    sign_in(page, player)
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    screen = Screen.deal(page, player, top=A_SET)
    [box] = boxes(screen.card("0000"))
    picture = Picture(page)
    assert picture.at(*screen.centre("0000")) == INKS[0]
    assert picture.at(box["left"] + 4, box["top"] + box["height"] / 2) == WHITE


def test_the_dark_theme_prints_as_dark_ink_on_light_paper(member_page, player):
    prefer(player, theme="dark")
    member_page.goto("/learn/")
    assert grey(Picture(member_page).at(1, 1)) < 50
    member_page.emulate_media(media="print")
    assert grey(Picture(member_page).at(1, 1)) > 200
