"""One name: how it is tidied, and how it is told from another."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from itertools import count

from games.clubs.models import NAME_LENGTH

# The look-behind stops a long word from being searched again from each of its letters.
ADDRESS = re.compile(r"(?<![\w.+'-])(?:mailto:)?[\w.+'-]+@[\w-]+(?:\.[\w-]+)+")
# Persian, Indic scripts and emoji need these two, which join letters or keep them apart.
_JOINERS = "\u200c\u200d"
# Unicode files these as letters and symbols, but they draw nothing.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"
_CONTROLS = {"Cc", "Cf", "Cs"}


def visible(text: str) -> str:
    """Without the characters that draw nothing, and with each letter in its composed form."""
    kept = (
        char
        for char in text
        if char.isspace()
        or char in _JOINERS
        or not (char in _BLANKS or unicodedata.category(char) in _CONTROLS)
    )
    return unicodedata.normalize("NFC", "".join(kept))


def tidy(name: str) -> str:
    """It is empty if there is nothing to see."""
    name = " ".join(visible(name).split())
    is_blank = all(char in f" {_JOINERS}" or unicodedata.category(char)[0] == "M" for char in name)
    return "" if is_blank else name


def tidy_lines(text: str) -> list[str]:
    return [name for line in text.splitlines() if (name := tidy(line))]


def key(name: str) -> str:
    """Names with the same key would be taken for one child."""
    folded = unicodedata.normalize("NFKC", name).casefold().replace("\u2019", "'")
    return re.sub(f"[{_JOINERS}]", "", folded)


def numbered(name: str, taken: Collection[str]) -> str:
    """The first of "Sam (2)", "Sam (3)" and so on whose key is not taken."""
    stem = re.sub(r" \(\d+\)$", "", name)
    endings = (f" ({number})" for number in count(2))
    names = (stem[: NAME_LENGTH - len(ending)].rstrip() + ending for ending in endings)
    return next(one for one in names if key(one) not in taken)


def told_apart(names: Sequence[str]) -> list[str]:
    """Number each repeat. The same list always gets the same numbers."""
    taken, distinct = {key(name) for name in names}, {}
    for name in names:
        own = numbered(name, taken) if key(name) in distinct else name
        taken.add(key(own))
        distinct[key(own)] = own
    return list(distinct.values())
