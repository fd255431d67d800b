"""The settings that the page of a running game follows."""

from typing import NamedTuple
from zlib import crc32

from accounts.models import PREFERENCE_FIELDS, Preferences

from .faces import Look

# These go by slot, as on a US keyboard. keys.js reads them as positions, so they suit any layout.
KEYS = {
    "wide": "qazwsxedcrfvtgbyhnujmik,ol.",
    "tall": "123qweasdzxcrtyfghvbnuiojkl",
    "chain": "890",
}


class PlayPreferences(NamedTuple):
    stamp: str
    theme: str
    orientation: str
    keys: dict[str, str]
    key_labels: bool
    hide_clock: bool
    sound: bool


def stamp_of(viewer: Preferences) -> str:
    """Changes with anything that changes how a game is drawn. The page sends it with each move."""
    values = (*Look.of(viewer), *(getattr(viewer, name) for name in PREFERENCE_FIELDS))
    return f"{crc32(' '.join(map(str, values)).encode()):x}"


def present_preferences(viewer: Preferences) -> PlayPreferences:
    return PlayPreferences(
        stamp=stamp_of(viewer),
        theme=viewer.theme,
        orientation=viewer.orientation,
        keys=KEYS if viewer.card_keys else {},
        key_labels=viewer.key_labels,
        hide_clock=viewer.hide_clock,
        sound=viewer.sound,
    )
