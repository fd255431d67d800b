"""The words for colours, in each form that a language may need.

An adjective can agree with its noun, as in "un óvalo rojo" and "dos ondas rojas". So each word is
a message for each noun, with a singular and a plural.
"""

from enum import Enum, auto

from django.utils.translation import gettext, npgettext


class Noun(Enum):
    """What a colour is said of."""

    OVAL = auto()
    DIAMOND = auto()
    SQUIGGLE = auto()
    CARD = auto()


def plain(words: str) -> str:
    """A colour's name by itself. `words` is English, such as "red" or "dark red"."""
    match words.split():
        case ["dark", word]:
            return gettext("dark %(colour)s") % {"colour": gettext(word)}
        case ["light", word]:
            return gettext("light %(colour)s") % {"colour": gettext(word)}
        case _:
            return gettext(words)


def agreeing(words: str, noun: Noun, count: int) -> str:
    """A colour's name as it is said of `count` of the noun."""
    forms = _FORMS[noun](count)
    shade, _, word = words.rpartition(" ")
    return forms[shade] % {"colour": forms[word]} if shade else forms[word]


def _of_ovals(count: int) -> dict[str, str]:
    return {
        "red": npgettext("colour of ovals", "red", "red", count),
        "orange": npgettext("colour of ovals", "orange", "orange", count),
        "yellow": npgettext("colour of ovals", "yellow", "yellow", count),
        "green": npgettext("colour of ovals", "green", "green", count),
        "teal": npgettext("colour of ovals", "teal", "teal", count),
        "blue": npgettext("colour of ovals", "blue", "blue", count),
        "purple": npgettext("colour of ovals", "purple", "purple", count),
        "pink": npgettext("colour of ovals", "pink", "pink", count),
        "brown": npgettext("colour of ovals", "brown", "brown", count),
        "grey": npgettext("colour of ovals", "grey", "grey", count),
        "black": npgettext("colour of ovals", "black", "black", count),
        "dark": npgettext("colour of ovals", "dark %(colour)s", "dark %(colour)s", count),
        "light": npgettext("colour of ovals", "light %(colour)s", "light %(colour)s", count),
    }


def _of_diamonds(count: int) -> dict[str, str]:
    return {
        "red": npgettext("colour of diamonds", "red", "red", count),
        "orange": npgettext("colour of diamonds", "orange", "orange", count),
        "yellow": npgettext("colour of diamonds", "yellow", "yellow", count),
        "green": npgettext("colour of diamonds", "green", "green", count),
        "teal": npgettext("colour of diamonds", "teal", "teal", count),
        "blue": npgettext("colour of diamonds", "blue", "blue", count),
        "purple": npgettext("colour of diamonds", "purple", "purple", count),
        "pink": npgettext("colour of diamonds", "pink", "pink", count),
        "brown": npgettext("colour of diamonds", "brown", "brown", count),
        "grey": npgettext("colour of diamonds", "grey", "grey", count),
        "black": npgettext("colour of diamonds", "black", "black", count),
        "dark": npgettext("colour of diamonds", "dark %(colour)s", "dark %(colour)s", count),
        "light": npgettext("colour of diamonds", "light %(colour)s", "light %(colour)s", count),
    }


def _of_squiggles(count: int) -> dict[str, str]:
    return {
        "red": npgettext("colour of squiggles", "red", "red", count),
        "orange": npgettext("colour of squiggles", "orange", "orange", count),
        "yellow": npgettext("colour of squiggles", "yellow", "yellow", count),
        "green": npgettext("colour of squiggles", "green", "green", count),
        "teal": npgettext("colour of squiggles", "teal", "teal", count),
        "blue": npgettext("colour of squiggles", "blue", "blue", count),
        "purple": npgettext("colour of squiggles", "purple", "purple", count),
        "pink": npgettext("colour of squiggles", "pink", "pink", count),
        "brown": npgettext("colour of squiggles", "brown", "brown", count),
        "grey": npgettext("colour of squiggles", "grey", "grey", count),
        "black": npgettext("colour of squiggles", "black", "black", count),
        "dark": npgettext("colour of squiggles", "dark %(colour)s", "dark %(colour)s", count),
        "light": npgettext("colour of squiggles", "light %(colour)s", "light %(colour)s", count),
    }


def _of_cards(count: int) -> dict[str, str]:
    return {
        "red": npgettext("colour of cards", "red", "red", count),
        "orange": npgettext("colour of cards", "orange", "orange", count),
        "yellow": npgettext("colour of cards", "yellow", "yellow", count),
        "green": npgettext("colour of cards", "green", "green", count),
        "teal": npgettext("colour of cards", "teal", "teal", count),
        "blue": npgettext("colour of cards", "blue", "blue", count),
        "purple": npgettext("colour of cards", "purple", "purple", count),
        "pink": npgettext("colour of cards", "pink", "pink", count),
        "brown": npgettext("colour of cards", "brown", "brown", count),
        "grey": npgettext("colour of cards", "grey", "grey", count),
        "black": npgettext("colour of cards", "black", "black", count),
        "dark": npgettext("colour of cards", "dark %(colour)s", "dark %(colour)s", count),
        "light": npgettext("colour of cards", "light %(colour)s", "light %(colour)s", count),
    }


_FORMS = {
    Noun.OVAL: _of_ovals,
    Noun.DIAMOND: _of_diamonds,
    Noun.SQUIGGLE: _of_squiggles,
    Noun.CARD: _of_cards,
}
