"""What a player gives, and is told, before they make or join a challenge."""

from typing import NamedTuple

from django.utils.translation import gettext

from accounts.models import User
from games.challenges.models import NICKNAME_LENGTH
from games.challenges.selectors import last_nickname


class Joining(NamedTuple):
    asks_nickname: bool
    nickname: str
    error: str
    private_note: str
    nickname_length: int = NICKNAME_LENGTH


def present_joining(player: User | None, typed: str = "", error: str = "") -> Joining:
    return Joining(
        asks_nickname=player is None or player.is_guest,
        nickname=typed or last_nickname(player),
        error=error,
        private_note=private_note(player),
    )


def private_note(player: User | None) -> str:
    if player is None or not player.is_private:
        return ""
    if player.is_pupil:
        return gettext("People outside your club will see your result, but never your name.")
    return gettext(
        "You are private. Anyone with a challenge's link will see your result there, as "
        "“A private player”. "
        "They will not see your name, your ghost or your review."
    )
