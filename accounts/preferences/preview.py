"""What a choice of settings comes to, shown before it is saved."""

from typing import NamedTuple

from django.utils.translation import gettext

from accounts import keys
from accounts.models import Preferences


class Preview(NamedTuple):
    names: str
    usual_names: tuple[str, ...]
    shape: str
    card_size: str
    orientation: str
    slots: list[tuple[str, str]]
    """Each card's key with three rows, and with three columns."""

    more_keys: str


def present_preview(chosen: Preferences) -> Preview:
    palette = chosen.palette
    names = dict(zip(("first", "second", "third"), palette.wanted_names, strict=True))
    wide, tall = keys.label(chosen.slot_keys.wide), keys.label(chosen.slot_keys.tall)
    return Preview(
        names=gettext("The game calls them %(first)s, %(second)s and %(third)s.") % names,
        usual_names=palette.usual_names,
        shape=chosen.board_shape,
        card_size=chosen.card_size,
        orientation=chosen.orientation,
        slots=[(wide[i : i + 1], tall[i : i + 1]) for i in range(keys.FIRST_BOARD)],
        more_keys=_more_keys(len(wide)),
    )


def _more_keys(count: int) -> str:
    if not 0 < count < keys.LARGEST_CLASSIC_BOARD:
        return ""
    words = gettext("Your keys reach card %(count)s. A board can grow to %(most)s cards.")
    return words % {"count": count, "most": keys.LARGEST_CLASSIC_BOARD}
