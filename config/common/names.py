"""Names in any script, less whatever would hide them or disturb the text around them."""

import unicodedata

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
