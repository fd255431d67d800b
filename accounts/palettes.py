"""The three card colours that a player sees, and the words for them."""

from functools import lru_cache
from itertools import permutations
from math import dist
from typing import NamedTuple

from django.utils.translation import gettext_noop


class Palette(NamedTuple):
    """`words` are keys of `_SAMPLES`. They stay English here, and are translated where shown."""

    colours: tuple[str, ...]
    words: tuple[str, ...]


STANDARD = Palette(("#d42a00", "#00a082", "#4b1e9b"), ("red", "green", "purple"))
COLOUR_BLIND = Palette(("#d55e00", "#0072b2", "#000000"), ("orange", "blue", "black"))

# A word has several samples where people use it for shades that lie far apart.
_SAMPLES = {
    gettext_noop("red"): ("#d42a00", "#ff0000", "#990000"),
    gettext_noop("orange"): ("#ff8c00", "#d55e00"),
    gettext_noop("yellow"): ("#e6c800",),
    gettext_noop("green"): ("#00a082", "#008000", "#30d030", "#608020"),
    gettext_noop("teal"): ("#008b8b", "#00c8d0"),
    gettext_noop("blue"): ("#0072b2", "#0000ff", "#000080", "#50a0ff"),
    gettext_noop("purple"): ("#4b1e9b", "#800080", "#a050e0"),
    gettext_noop("pink"): ("#ff69b4", "#ff00ff", "#d81b70"),
    gettext_noop("brown"): ("#8b4513",),
    gettext_noop("grey"): ("#707070", "#a8a8a8"),
    gettext_noop("black"): ("#000000", "#282828"),
}


def distance(a: str, b: str) -> float:
    """How far apart two `#rrggbb` colours are, from 0 to 441."""
    return dist(bytes.fromhex(a[1:]), bytes.fromhex(b[1:]))


def contrast_on_white(colour: str) -> float:
    """WCAG's contrast ratio, from 1 to 21."""
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in (byte / 255 for byte in bytes.fromhex(colour[1:]))
    )
    return float(1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05))


@lru_cache(maxsize=1024)
def custom_palette(colours: tuple[str, ...]) -> Palette:
    """Name the colours by the nearest words, a different one each."""
    gaps = [
        {word: min(distance(colour, one) for one in samples) for word, samples in _SAMPLES.items()}
        for colour in colours
    ]
    words = min(
        permutations(_SAMPLES, len(colours)),
        key=lambda words: sum(gap[word] for gap, word in zip(gaps, words, strict=True)),
    )
    return Palette(colours, words)
