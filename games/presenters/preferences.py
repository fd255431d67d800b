"""The settings that the page of a running game follows."""

from operator import attrgetter
from typing import NamedTuple
from zlib import crc32

from django.utils.translation import get_language

from accounts.models import PREFERENCE_FIELDS, Preferences

_settings_of = attrgetter(*PREFERENCE_FIELDS)


class PlayPreferences(NamedTuple):
    stamp: str
    theme: str
    orientation: str
    board_shape: str
    card_size: str
    keys: dict[str, str]
    has_own_keys: bool
    key_labels: bool
    hide_clock: bool
    live_split: bool
    sound: bool


def board_keys(viewer: Preferences) -> str:
    """Where the shape fits the screen, keys.js changes these on a tall one."""
    keys = viewer.slot_keys
    return keys.tall if viewer.board_shape == Preferences.BoardShape.COLUMNS else keys.wide


def chain_keys(viewer: Preferences) -> str:
    return viewer.slot_keys.chain


def stamp_of(viewer: Preferences) -> str:
    """Changes with anything that changes how a game is drawn. The page sends it with each move."""
    values = (get_language(), *_settings_of(viewer))
    return f"{crc32(' '.join(map(str, values)).encode()):x}"


def present_preferences(viewer: Preferences) -> PlayPreferences:
    return PlayPreferences(
        stamp=stamp_of(viewer),
        theme=viewer.theme,
        orientation=viewer.orientation,
        board_shape=viewer.board_shape,
        card_size=viewer.card_size,
        keys=viewer.slot_keys._asdict() if viewer.card_keys else {},
        has_own_keys=viewer.has_own_keys,
        key_labels=viewer.key_labels,
        hide_clock=viewer.hide_clock,
        live_split=viewer.live_split,
        sound=viewer.sound,
    )
