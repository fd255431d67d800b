"""The three card colours that a player sees, and the words for them."""

from functools import lru_cache
from math import cbrt, dist, hypot, sqrt
from typing import NamedTuple

from django.utils.translation import gettext_noop

from accounts import colour_words


class Palette(NamedTuple):
    colours: tuple[str, ...]
    words: tuple[str, ...]
    """Tercet's own words, in English: a key of `_SAMPLES`, perhaps after "light" or "dark"."""

    own_names: tuple[str, ...] = ("", "", "")
    """What the player calls each colour, where they have said. These are never translated."""

    @property
    def usual_names(self) -> tuple[str, ...]:
        return tuple(map(colour_words.plain, self.words))

    @property
    def wanted_names(self) -> tuple[str, ...]:
        pairs = zip(self.own_names, self.usual_names, strict=True)
        return tuple(own or usual for own, usual in pairs)

    @property
    def names(self) -> tuple[str, ...]:
        """Always three different ones, even if two pages of Settings were saved into a clash."""
        wanted = self.wanted_names
        return self.usual_names if repeated(wanted) else wanted

    def own_name(self, colour: int) -> str:
        """The name in use, if it is the player's own and so cannot be made to agree with a noun."""
        name = self.names[colour]
        return "" if name == self.usual_names[colour] else name


STANDARD = Palette(("#d42a00", "#00a082", "#4b1e9b"), ("red", "green", "purple"))
COLOUR_BLIND = Palette(("#d55e00", "#0072b2", "#000000"), ("orange", "blue", "black"))

# A word has several samples, since people use it for shades that lie far apart.
_SAMPLES = {
    gettext_noop("red"): "#d42a00 #ff0000 #990000 #600008 #d01840 #ff5555 #b84848",
    gettext_noop("orange"): "#ff8c00 #d55e00 #ffa820 #ff6a20 #ffa060",
    gettext_noop("yellow"): "#e6c800 #c8b400 #d8b030 #d8d060",
    gettext_noop(
        "green"
    ): "#00a082 #008000 #30d030 #608020 #003810 #78a878 #787800 #98c820 #10d890",
    gettext_noop("teal"): "#008b8b #00c8d0 #005058 #40d8c8 #589898",
    gettext_noop("blue"): "#0072b2 #0000ff #000080 #50a0ff #00b0f0 #4060e0 #103058 #90c0e0 #587898",
    gettext_noop("purple"): "#4b1e9b #800080 #a050e0 #8000ff #b090e0 #381040 #806098 #b020c0",
    gettext_noop("pink"): "#ff69b4 #ff00ff #e0187c #ffa8b8 #d07090",
    gettext_noop("brown"): "#8b4513 #502808 #a07040 #c8a078 #785848 #886010",
    gettext_noop("grey"): "#484848 #707070 #a0a0a0 #c8c8c8 #707880",
    gettext_noop("black"): "#000000 #101010 #242424",
}

# The two matrices that define Björn Ottosson's Oklab.
_RGB_TO_CONES = (
    (0.4122214708, 0.5363325363, 0.0514459929),
    (0.2119034982, 0.6806995451, 0.1073969566),
    (0.0883024619, 0.2817188376, 0.6299787005),
)
_CONES_TO_OKLAB = (
    (0.2104542553, 0.7936177850, -0.0040720468),
    (1.9779984951, -2.4285922050, 0.4505937099),
    (0.0259040371, 0.7827717662, -0.8086757660),
)


def distance(a: str, b: str) -> float:
    """How far apart two `#rrggbb` colours are, from 0 to 441."""
    return dist(bytes.fromhex(a[1:]), bytes.fromhex(b[1:]))


def contrast_on_white(colour: str) -> float:
    """WCAG's contrast ratio, from 1 to 21."""
    red, green, blue = _linear(colour)
    return 1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05)


def repeated(names: tuple[str, ...]) -> str:
    """A name that is there twice, in any case, or an empty string."""
    folded = [name.casefold() for name in names]
    return next((name for name in names if folded.count(name.casefold()) > 1), "")


def word_for(colour: str) -> str:
    place = _place(colour)
    return min(
        _SAMPLES, key=lambda word: min(dist(place, _place(one)) for one in _SAMPLES[word].split())
    )


@lru_cache(maxsize=1024)
def custom_palette(colours: tuple[str, ...]) -> Palette:
    """Name the colours by the nearest words. Those that share one become its light and its dark."""
    nearest = [word_for(colour) for colour in colours]
    words = nearest.copy()
    darkest_first = sorted(range(len(colours)), key=lambda i: _place(colours[i])[0])
    for word in set(nearest):
        sharing = [i for i in darkest_first if nearest[i] == word]
        if len(sharing) > 1:
            words[sharing[0]], words[sharing[-1]] = f"dark {word}", f"light {word}"
    return Palette(colours, tuple(words))


def _linear(colour: str) -> list[float]:
    return [
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in (byte / 255 for byte in bytes.fromhex(colour[1:]))
    ]


def _times(matrix: tuple[tuple[float, ...], ...], vector: list[float]) -> list[float]:
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]


@lru_cache(maxsize=1024)
def _place(colour: str) -> tuple[float, float, float]:
    """Where a colour lies in Oklab, with dull colours spread out.

    People name a colour by its hue even when it is dull, so there a small step must count for more.
    """
    cones = [cbrt(cone) for cone in _times(_RGB_TO_CONES, _linear(colour))]
    lightness, a, b = _times(_CONES_TO_OKLAB, cones)
    spread = 1 / sqrt(hypot(a, b) + 0.02)
    return lightness, a * spread, b * spread
