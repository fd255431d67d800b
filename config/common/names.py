"""Names in any script: tidying them, sorting them, and setting them in a sentence."""

import re
import unicodedata
from functools import cache, lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString
from pyuca import Collator

# Persian, Indic scripts and emoji need these two, which join letters or keep them apart.
JOINERS = "\u200c\u200d"
# Unicode files these as letters and symbols, but they draw nothing.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"
_CONTROLS = {"Cc", "Cf", "Cs"}
_MOST_MARKS_ON_A_LETTER = 4


def visible(text: str) -> str:
    """Without the characters that draw nothing, and with each letter in its composed form."""
    kept = (
        char
        for char in text
        if char.isspace()
        or char in JOINERS
        or not (char in _BLANKS or unicodedata.category(char) in _CONTROLS)
    )
    return unicodedata.normalize("NFC", "".join(kept))


def tidy(name: str) -> str:
    """It is empty if there is nothing to see."""
    name = " ".join(visible(name).split())
    is_blank = all(char in f" {JOINERS}" or unicodedata.category(char)[0] == "M" for char in name)
    return "" if is_blank else name


def has_too_many_marks(name: str) -> bool:
    """A tall pile of accents on one letter would cover the lines above it."""
    kinds = "".join(unicodedata.category(char)[0] for char in name)
    return "M" * (_MOST_MARKS_ON_A_LETTER + 1) in kinds.replace("C", "")


@cache
def _collator() -> Collator:
    """Its table takes 11 MB, so only a process that sorts names loads it."""
    return Collator()


@lru_cache(maxsize=4096)
def alphabetical(name: str) -> tuple[int, ...]:
    """What to sort by: Unicode's order, so Łucja is among the Ls, with Year 9 before Year 10."""
    padded = re.sub(r"\d+", lambda number: number[0].zfill(9), name)
    return tuple(_collator().sort_key(padded))


def named(sentence: str, **names: str) -> SafeString:
    """Fill the braces with names, which neither reorder the sentence nor get translated."""
    marked = {key: format_html('<bdi translate="no">{}</bdi>', name) for key, name in names.items()}
    return format_html(sentence, **marked)
