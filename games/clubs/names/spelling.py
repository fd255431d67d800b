"""How one name is told from another."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from itertools import count

from config.common.names import JOINERS, tidy
from games.clubs.models import NAME_LENGTH

# The look-behind stops a long word from being searched again from each of its letters.
ADDRESS = re.compile(r"(?<![\w.+'-])(?:mailto:)?[\w.+'-]+@[\w-]+(?:\.[\w-]+)+")


def tidy_lines(text: str) -> list[str]:
    return [name for line in text.splitlines() if (name := tidy(line))]


def key(name: str) -> str:
    """Names with the same key would be taken for one child."""
    folded = unicodedata.normalize("NFKC", name).casefold().replace("\u2019", "'")
    return re.sub(f"[{JOINERS}]", "", folded)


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
