import pytest

from accounts.palettes import COLOUR_BLIND, STANDARD
from games.engine import DECK, MODES, get_mode, parse_code
from games.engine.faults import set_faults, ultra_faults
from games.presenters import wording
from games.presenters.claim_words import words_for
from tests.engine.oracle import cards


def test_a_card_is_named_in_the_palettes_words():
    assert wording.card_name(parse_code("2210"), STANDARD) == "three striped red squiggles"
    assert wording.card_name(parse_code("0122"), COLOUR_BLIND) == "one open black diamond"


def test_no_two_cards_share_a_name():
    assert len({wording.card_name(card, STANDARD) for card in DECK}) == 81


@pytest.mark.parametrize(
    ("codes", "reason"),
    [
        ("0000 0001 1002", "two have one symbol and one has two"),
        ("2000 2001 0002", "two have three symbols and one has one"),
        ("0100 0101 0202", "two have diamonds and one has squiggles"),
        ("0010 0011 0022", "two are striped and one is open"),
        ("0002 1002 2000", "two are purple and one is red"),
        ("0000 1000 2011", "two are solid and one is striped; two are red and one is green"),
        ("0000 1111 2222", ""),
    ],
)
def test_a_miss_is_explained_feature_by_feature(codes, reason):
    assert wording.explain(set_faults(cards(codes)), STANDARD) == reason


def test_an_ultra_miss_names_the_two_closest_third_cards():
    assert wording.explain(ultra_faults(cards("0000 1000 2111 2220")), STANDARD) == (
        "at best, one pair needs three solid red ovals; the other, three solid purple ovals"
    )


def test_every_mode_has_words_for_its_own_kind_of_claim():
    for mode in MODES.values():
        assert mode.pattern.noun in str(words_for(mode).miss)


@pytest.mark.parametrize(
    ("ms", "clock", "duration"),
    [
        (0, "0:00", "0:00.00"),
        (59_999, "0:59", "0:59.99"),
        (65_270.9, "1:05", "1:05.27"),
        (3_600_050, "1:00:00", "1:00:00.05"),
    ],
)
def test_times_are_cut_off_and_never_rounded_up(ms, clock, duration):
    assert (wording.clock(ms), wording.duration(ms)) == (clock, duration)


def test_seconds_keep_their_unit_on_the_same_line():
    assert wording.seconds(59_999) == "59.99\N{NO-BREAK SPACE}s"
    assert wording.seconds(125_939) == "2:05.93"


@pytest.mark.parametrize(
    ("mode", "value", "text"),
    [
        ("classic", 65_270, "1:05.27"),
        ("blitz", 0, "0 sets"),
        ("blitz", 1, "1 set"),
        ("blitz", 1.04, "1 set"),
        ("blitz", 12.34, "12.3 sets"),
    ],
)
def test_a_figure_is_in_the_modes_own_unit(mode, value, text):
    assert wording.figure(value, get_mode(mode)) == text
