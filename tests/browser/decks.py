"""Cards to put on top of a deck that a test hands in."""

from random import Random

from games.engine import DECK, code_of, shuffled
from tests.engine.oracle import SETLESS_20

_SETLESS = [code_of(card) for card in SETLESS_20]

A_SET = ("0000", "1000", "2000")
ANOTHER_SET = ("0111", "1111", "2111")
TWO_SETS = (*A_SET, *ANOTHER_SET)
# Two are striped and one is open; nothing else is wrong.
NEAR_MISS = ("0011", "1011", "2021")
# Two have the first colour and one has the third.
COLOUR_MISS = ("1000", "1100", "1202")
# Taking A_SET leaves 12 cards with no set.
GROWS_TO_15 = (*A_SET, *_SETLESS[:12], "0100")


def opening_with(count):
    """A first board of `count` cards: only its last row brings a set."""
    return (*_SETLESS[: count - 3], "0000")


# Taking the first legal claim at every turn, a Chain game on this deck reaches 24 cards.
CHAIN_TO_24 = [code_of(card) for card in shuffled(DECK, Random(2173).randrange)]
