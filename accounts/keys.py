"""The keys that pick cards: the presets, and how a player's own are read."""

import re
import string
import unicodedata
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext, ngettext

FIRST_BOARD = 12
LARGEST_CLASSIC_BOARD = 21
MOST = 27
_KEPT_FOR_CHAIN = "890"


class Keys(NamedTuple):
    """A key for each slot: of a board with three rows, one with three columns, and the links."""

    wide: str
    tall: str
    chain: str


# Presets are named as on a US keyboard. keys.js reads them as positions, so they suit any layout.
LEFT_HAND = Keys("qazwsxedcrfvtgbyhnujmik,ol.", "123qweasdzxcrtyfghvbnuiojkl", "890-")
RIGHT_HAND = Keys("yhnujmik,ol.p;/qazwsxedcrfv", "789uiojklm,.rtyfghvbnqweasd", "1234")


def own(keys: str) -> Keys:
    """An ultra's fourth link, and the cards beyond the last key, get keys that are left free."""
    spare = next(key for key in f"-7654321{string.ascii_lowercase}" if key not in keys)
    wide, tall = (
        keys + "".join(key for key in preset if key not in keys + spare)
        for preset in (LEFT_HAND.wide, LEFT_HAND.tall)
    )
    return Keys(wide[:MOST], tall[:MOST], _KEPT_FOR_CHAIN + spare)


def in_threes(keys: str) -> list[str]:
    return [keys[start : start + 3] for start in range(0, len(keys), 3)]


def read(typed: str) -> str:
    """The keys in slot order, without what was typed between them."""
    text = unicodedata.normalize("NFC", typed).lower()
    # A lone comma that completes a three, as in "ujm ik, ol.", is a key. Other commas separate.
    if text.count(",") != 1 or len("".join(text.split())) % 3:
        text = text.replace(",", " ")
    # "qwer asdf zxcv" draws the whole board as three long lines, and slots run across those.
    for separator in (r"[\r\n]", r"\s"):
        lines = ["".join(part.split()) for part in re.split(separator, text) if part.strip()]
        if len(lines) == 3 and len(lines[0]) == len(lines[1]) == len(lines[2]) > 3:
            return "".join(map("".join, zip(*lines, strict=True)))
    return "".join(text.split())


def validate(keys: str) -> None:
    """Refuse keys that would not each pick one card, and name every key at fault."""
    if len(keys) > MOST:
        message = gettext("That is too many keys. Type up to %(most)s.")
        raise ValidationError(message % {"most": MOST})
    faults = [fault for key in dict.fromkeys(keys) if (fault := _fault(key, keys))]
    if len(keys) < FIRST_BOARD:
        message = ngettext(
            "You typed %(count)s key. A board has %(least)s cards, and each needs a key.",
            "You typed %(count)s keys. A board has %(least)s cards, and each needs a key.",
            len(keys),
        )
        faults.append(message % {"count": len(keys), "least": FIRST_BOARD})
    if faults:
        raise ValidationError(faults)


def label(keys: str) -> str:
    """As printed on a keyboard. The capital of ß is SS, which would pass for two keys."""
    return "".join(key.upper() if len(key.upper()) == 1 else key for key in keys)


def _fault(key: str, keys: str) -> str:
    category = unicodedata.category(key)
    # Pictures, lone accents and invisible characters come from no single press.
    if category == "So" or category[0] in "CM" or ord(key) > 0xFFFF:
        name = key if key.isprintable() else f"U+{ord(key):04X}"
        return gettext("“%(key)s” is not a key. Use letters, digits and signs.") % {"key": name}
    if key in _KEPT_FOR_CHAIN:
        message = gettext("“%(key)s” is taken. In Chain it picks from the previous set.")
    elif keys.count(key) > 1:
        message = gettext("“%(key)s” is there more than once. Each card needs its own key.")
    else:
        return ""
    return message % {"key": label(key)}
