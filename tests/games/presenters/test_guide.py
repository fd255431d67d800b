import random

import pytest
from django.utils import translation

from accounts.palettes import COLOUR_BLIND, STANDARD
from games.engine import DECK, parse_code
from games.engine.method import guide, way_to_a_set
from games.presenters.faces import Look
from games.presenters.guide import present_steps
from tests.catalogues import TRANSLATED

SEVEN_RED = "0000 1100 2200 0110 1220 2020 1010 0121 2211 1201 0222 2102"


def steps_for(palette, language="en-gb"):
    cards = tuple(map(parse_code, SEVEN_RED.split()))
    with translation.override(language):
        return present_steps(way_to_a_set(cards), Look(palette, False, language))


@pytest.mark.parametrize(
    ("language", "palette", "sentence"),
    [
        ("en-gb", STANDARD, "Seven cards are red. Look among them first."),
        (
            "en-gb",
            STANDARD._replace(own_names=("cherry", "", "")),
            "Seven cards are cherry. Look among them first.",
        ),
        ("de", STANDARD, "Sieben Karten sind rot. Such zuerst unter ihnen."),
        ("es", STANDARD, "Siete cartas son rojas. Busca primero entre ellas."),
    ],
)
def test_the_first_step_names_the_biggest_group(language, palette, sentence):
    assert steps_for(palette, language)[0].text == sentence


def test_a_screen_reader_is_told_the_cards_to_look_at():
    first = steps_for(COLOUR_BLIND)[0]
    assert first.spoken.count(COLOUR_BLIND.names[0]) == len(first.look) == 7


def test_the_last_step_marks_a_set():
    last = steps_for(STANDARD)[-1]
    assert (last.text, last.marked, last.is_set) == ("These three are a set.", last.look, True)


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_step_is_left_in_english(language):
    draw = random.Random(1)
    boards = [tuple(draw.sample(DECK, 15)) for _ in range(20)]
    steps = [step for cards in boards for step in guide(cards, new=cards[:3])]
    english = {step.text for step in present_steps(steps, Look(STANDARD, False, "en-gb"))}
    with translation.override(language):
        translated = {step.text for step in present_steps(steps, Look(STANDARD, False, language))}
    assert english.isdisjoint(translated)
