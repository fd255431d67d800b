"""A sheet and its answer key. Neither follows the viewer's colours, since others will solve it."""

from string import ascii_uppercase
from typing import NamedTuple

from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from accounts.palettes import STANDARD
from games.engine import Card, Cards, Feature, differing_features, find_sets, parse_code, values_of
from games.engine.dealers import split
from games.models.fields import write_cards
from games.presenters.faces import EXAMPLE_SET, Face, Look, face_of

from .puzzles import KINDS, LEVELS, boards_of

LEVEL_NAMES = {"junior": _("Junior"), "full": _("All 81 cards")}
INK_NAMES = {"colour": _("Colour"), "black": _("Black, for the photocopier")}

# A photocopier turns colours and greys into much the same black, so a frame stands for each colour.
_FRAMES = ("thin", "dotted", "thick")
_BLACK = STANDARD._replace(colours=("#000000",) * 3)
# Beside digits, a handwritten I is hard to tell from a 1 or a J.
_LETTERS = ascii_uppercase.replace("I", "")
_SOLID_EXAMPLE = tuple(map(parse_code, ("0000", "1201", "2102")))
# By whether the cards have shadings, and whether they have frames in place of colours.
_FEATURES = {
    (True, False): _("Check the number, the shape, the shading and the colour."),
    (False, False): _("Check the number, the shape and the colour."),
    (True, True): _(
        "Check the number, the shape, the shading and the frame: thin, dotted or thick."
    ),
    (False, True): _("Check the number, the shape and the frame: thin, dotted or thick."),
}


class PrintedCard(NamedTuple):
    face: Face
    frame: str
    letter: str


class PrintedPuzzle(NamedTuple):
    codes: str
    given: list[PrintedCard]
    lettered: list[PrintedCard]
    answer_codes: str
    answers: list[list[PrintedCard]]


class Sheet(NamedTuple):
    title: str
    label: str
    """Matches a sheet to its key."""

    task: str
    features: str
    example: list[PrintedCard]
    puzzles: list[PrintedPuzzle]


def _printed(card: Card, is_black: bool, letter: str = "") -> PrintedCard:
    look = Look(_BLACK if is_black else STANDARD, marked=False, language=get_language())
    frame = _FRAMES[values_of(card)[Feature.COLOUR]] if is_black else ""
    return PrintedCard(face_of(card, look), frame, letter)


def _puzzle(board: Cards, is_black: bool) -> PrintedPuzzle:
    given, lettered = split(board)
    letters = dict(zip(lettered, _LETTERS, strict=False))
    printed = {card: _printed(card, is_black, letters.get(card, "")) for card in board}
    in_slots = sorted(sorted(map(board.index, cards)) for cards in find_sets(board))
    sets = [tuple(board[slot] for slot in slots) for slots in in_slots]
    return PrintedPuzzle(
        codes=write_cards(board),
        given=[printed[card] for card in given],
        lettered=[printed[card] for card in lettered],
        answer_codes=",".join(map(write_cards, sets)),
        answers=[[printed[card] for card in cards] for cards in sets],
    )


def present_sheet(kind: str, level: str, ink: str, seed: int) -> Sheet:
    is_black = ink == "black"
    has_shadings = Feature.SHADING in differing_features(LEVELS[level].deck)
    example = EXAMPLE_SET if has_shadings else _SOLID_EXAMPLE
    return Sheet(
        title=gettext(KINDS[kind].name),
        label=gettext("%(level)s, sheet %(seed)s") % {"level": LEVEL_NAMES[level], "seed": seed},
        task=gettext(KINDS[kind].task),
        features=str(_FEATURES[has_shadings, is_black]),
        example=[_printed(card, is_black) for card in example],
        puzzles=[_puzzle(board, is_black) for board in boards_of(KINDS[kind], LEVELS[level], seed)],
    )
