"""The families in which the modes are listed."""

from collections.abc import Collection
from typing import NamedTuple

from django.utils.translation import gettext

from games.engine import MODES, Mode

_RACES = ("classic", "junior", "sprint10", "sprint30", "blitz")
_PUZZLES = ("daily", "puzzle", "memory")
_ULTRAS = ("ultra", "ultra9", "ultra9puzzle", "ultrachain")


class Family(NamedTuple):
    key: str
    name: str
    modes: list[Mode]


def families_of(modes: Collection[Mode]) -> list[Family]:
    """A mode that no family names is a twist, so a new one is never left out."""
    twists = tuple(key for key in MODES if key not in _RACES + _PUZZLES + _ULTRAS)
    families = (
        # Translators: Races, Puzzles, Twists and Ultras are the families of modes.
        ("races", gettext("Races"), _RACES),
        ("puzzles", gettext("Puzzles"), _PUZZLES),
        ("twists", gettext("Twists"), twists),
        ("ultras", gettext("Ultras"), _ULTRAS),
    )
    return [
        Family(key, name, members)
        for key, name, keys in families
        if (members := [MODES[one] for one in keys if MODES[one] in modes])
    ]
