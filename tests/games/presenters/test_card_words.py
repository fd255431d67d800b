import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.utils import translation

from accounts.palettes import COLOUR_BLIND, STANDARD, custom_palette
from games.engine import DECK, parse_code
from games.presenters import wording
from games.presenters.faces import Look, face_of
from tests.catalogues import TRANSLATED

BLUES = custom_palette(("#0000ff", "#000080", "#50a0ff"))
OWN = STANDARD._replace(own_names=("Kirsche", "", ""))


@pytest.mark.parametrize(
    ("language", "code", "palette", "name"),
    [
        ("es", "1010", STANDARD, "dos óvalos rojos rayados"),
        ("es", "0210", STANDARD, "una onda roja rayada"),
        ("es", "2212", COLOUR_BLIND, "tres ondas negras rayadas"),
        ("de", "0110", STANDARD, "eine gestreifte rote Raute"),
        ("de", "0010", STANDARD, "ein gestreiftes rotes Oval"),
        ("de", "1010", STANDARD, "zwei gestreifte rote Ovale"),
        ("de", "0011", BLUES, "ein gestreiftes dunkelblaues Oval"),
        ("de", "1010", OWN, "zwei gestreifte Ovale .*Kirsche.?"),
        ("en-gb", "1010", OWN, "two striped Kirsche ovals"),
    ],
)
def test_a_cards_name_agrees_in_gender_and_number(language, code, palette, name):
    with translation.override(language):
        assert re.fullmatch(name, wording.card_name(parse_code(code), palette))


@pytest.mark.parametrize("language", TRANSLATED)
@pytest.mark.parametrize("palette", [STANDARD, COLOUR_BLIND, BLUES, OWN])
def test_no_two_cards_share_a_name(language, palette):
    with translation.override(language):
        assert len({wording.card_name(card, palette) for card in DECK}) == 81


def test_threads_that_draw_cards_at_once_keep_their_languages():
    def is_unmixed(language):
        with translation.override(language):
            look = Look(BLUES, marked=False, language=language)
            return all(face_of(card, look).name == wording.card_name(card, BLUES) for card in DECK)

    with ThreadPoolExecutor(3) as pool:
        assert all(pool.map(is_unmixed, ["en-gb", *TRANSLATED] * 2))


@pytest.mark.parametrize(("language", "mark"), [("en-gb", "."), ("de", ","), ("es", ",")])
def test_times_have_the_languages_decimal_mark(language, mark):
    with translation.override(language):
        assert wording.duration(65_270) == f"1:05{mark}27"
        assert wording.seconds(12_300).startswith(f"12{mark}30")
