"""Cards and their features in words. Colour words come from the viewer's palette.

Only colours and cards' names are put into sentences. Every other value has sentences of its own,
since it changes the words around it.
"""

from django.utils.translation import gettext, npgettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts import colour_words
from accounts.colour_words import Noun
from accounts.palettes import Palette
from games.engine import Card, Clash, Feature, values_of

_FEATURES = (
    pgettext_lazy("feature of a card", "number"),
    pgettext_lazy("feature of a card", "shape"),
    pgettext_lazy("feature of a card", "shading"),
    pgettext_lazy("feature of a card", "colour"),
)
_VALUES = {
    Feature.NUMBER: (
        pgettext_lazy("number of symbols", "one"),
        pgettext_lazy("number of symbols", "two"),
        pgettext_lazy("number of symbols", "three"),
    ),
    Feature.SHAPE: (
        pgettext_lazy("shape", "oval"),
        pgettext_lazy("shape", "diamond"),
        pgettext_lazy("shape", "squiggle"),
    ),
    Feature.SHADING: (
        pgettext_lazy("shading", "solid"),
        pgettext_lazy("shading", "striped"),
        pgettext_lazy("shading", "open"),
    ),
}
_SHAPES = (Noun.OVAL, Noun.DIAMOND, Noun.SQUIGGLE)

# By the value that two cards share, and that of the third.
_CLASHES = {
    Feature.NUMBER: {
        (0, 1): _("two have one symbol and one has two"),
        (0, 2): _("two have one symbol and one has three"),
        (1, 0): _("two have two symbols and one has one"),
        (1, 2): _("two have two symbols and one has three"),
        (2, 0): _("two have three symbols and one has one"),
        (2, 1): _("two have three symbols and one has two"),
    },
    Feature.SHAPE: {
        (0, 1): _("two have ovals and one has diamonds"),
        (0, 2): _("two have ovals and one has squiggles"),
        (1, 0): _("two have diamonds and one has ovals"),
        (1, 2): _("two have diamonds and one has squiggles"),
        (2, 0): _("two have squiggles and one has ovals"),
        (2, 1): _("two have squiggles and one has diamonds"),
    },
    Feature.SHADING: {
        (0, 1): _("two are solid and one is striped"),
        (0, 2): _("two are solid and one is open"),
        (1, 0): _("two are striped and one is solid"),
        (1, 2): _("two are striped and one is open"),
        (2, 0): _("two are open and one is solid"),
        (2, 1): _("two are open and one is striped"),
    },
}
_ALL_THE_SAME = {
    Feature.NUMBER: (_("all have one"), _("all have two"), _("all have three")),
    Feature.SHAPE: (_("all ovals"), _("all diamonds"), _("all squiggles")),
    Feature.SHADING: (_("all solid"), _("all striped"), _("all open")),
}


def feature_name(feature: Feature) -> str:
    return str(_FEATURES[feature])


def value_names(feature: Feature, palette: Palette) -> tuple[str, ...]:
    """The words for the feature's three values, each by itself."""
    return palette.names if feature is Feature.COLOUR else tuple(map(str, _VALUES[feature]))


def card_name(card: Card, palette: Palette) -> str:
    number, shape, shading, colour = values_of(card)
    count = number + 1
    if word := palette.own_name(colour):
        names = _names_in_own_colour(count)
    else:
        names = _names(count)
        word = colour_words.agreeing(palette.words[colour], _SHAPES[shape], count)
    return names[3 * shape + shading] % {"number": _VALUES[Feature.NUMBER][number], "colour": word}


def clash(fault: Clash, palette: Palette) -> str:
    """Why three cards fail in one feature: "two are striped and one is open"."""
    if fault.feature is not Feature.COLOUR:
        return str(_CLASHES[fault.feature][fault.shared, fault.odd])
    # Translators: Each is a "colour of cards".
    return gettext("two are %(shared)s and one is %(odd)s") % {
        "shared": colour_of_cards(fault.shared, 2, palette),
        "odd": colour_of_cards(fault.odd, 1, palette),
    }


def all_the_same(feature: Feature, value: int, palette: Palette) -> str:
    if feature is not Feature.COLOUR:
        return str(_ALL_THE_SAME[feature][value])
    # Translators: It is a "colour of cards", in the plural.
    return gettext("all %(colour)s") % {"colour": colour_of_cards(value, 3, palette)}


def colour_of_cards(colour: int, count: int, palette: Palette) -> str:
    if name := palette.own_name(colour):
        # Translators: A player's own name for a colour, as in "two cards are sky".
        return pgettext("colour of cards", "%(name)s") % {"name": name}
    return colour_words.agreeing(palette.words[colour], Noun.CARD, count)


def _names(count: int) -> tuple[str, ...]:
    """By shape, then shading."""
    return (
        # Translators: The colour agrees with the shape already.
        npgettext("card", "one solid %(colour)s oval", "%(number)s solid %(colour)s ovals", count),
        npgettext(
            "card", "one striped %(colour)s oval", "%(number)s striped %(colour)s ovals", count
        ),
        npgettext("card", "one open %(colour)s oval", "%(number)s open %(colour)s ovals", count),
        npgettext(
            "card", "one solid %(colour)s diamond", "%(number)s solid %(colour)s diamonds", count
        ),
        npgettext(
            "card",
            "one striped %(colour)s diamond",
            "%(number)s striped %(colour)s diamonds",
            count,
        ),
        npgettext(
            "card", "one open %(colour)s diamond", "%(number)s open %(colour)s diamonds", count
        ),
        npgettext(
            "card", "one solid %(colour)s squiggle", "%(number)s solid %(colour)s squiggles", count
        ),
        npgettext(
            "card",
            "one striped %(colour)s squiggle",
            "%(number)s striped %(colour)s squiggles",
            count,
        ),
        npgettext(
            "card", "one open %(colour)s squiggle", "%(number)s open %(colour)s squiggles", count
        ),
    )


def _names_in_own_colour(count: int) -> tuple[str, ...]:
    """By shape, then shading."""
    return (
        # Translators: The colour is a word that the player typed, so it cannot agree.
        npgettext(
            "card, own colour",
            "one solid %(colour)s oval",
            "%(number)s solid %(colour)s ovals",
            count,
        ),
        npgettext(
            "card, own colour",
            "one striped %(colour)s oval",
            "%(number)s striped %(colour)s ovals",
            count,
        ),
        npgettext(
            "card, own colour",
            "one open %(colour)s oval",
            "%(number)s open %(colour)s ovals",
            count,
        ),
        npgettext(
            "card, own colour",
            "one solid %(colour)s diamond",
            "%(number)s solid %(colour)s diamonds",
            count,
        ),
        npgettext(
            "card, own colour",
            "one striped %(colour)s diamond",
            "%(number)s striped %(colour)s diamonds",
            count,
        ),
        npgettext(
            "card, own colour",
            "one open %(colour)s diamond",
            "%(number)s open %(colour)s diamonds",
            count,
        ),
        npgettext(
            "card, own colour",
            "one solid %(colour)s squiggle",
            "%(number)s solid %(colour)s squiggles",
            count,
        ),
        npgettext(
            "card, own colour",
            "one striped %(colour)s squiggle",
            "%(number)s striped %(colour)s squiggles",
            count,
        ),
        npgettext(
            "card, own colour",
            "one open %(colour)s squiggle",
            "%(number)s open %(colour)s squiggles",
            count,
        ),
    )
