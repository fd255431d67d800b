"""What a player gives, and is told, before they make or join a challenge."""

from typing import NamedTuple

from django.utils.translation import gettext

from accounts.models import User
from games.challenges.models import NICKNAME_LENGTH
from games.challenges.selectors import last_nickname
from games.challenges.services import can_be_source
from games.models import Game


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
        "They will not see your name, your finds or your review."
    )


def _has_questions(player: User) -> bool:
    """A guest is first asked for a nickname, and a private player is told what others will see."""
    return player.is_guest or player.is_private


class Shortcut(NamedTuple):
    """The result's button. It makes the challenge at once, or else opens the `Offer`."""

    game: Game
    opens_offer: bool
    template: str = "challenges/_shortcut.html"


def present_shortcut(game: Game) -> Shortcut | None:
    return Shortcut(game, _has_questions(game.player)) if can_be_source(game) else None


class Offer(NamedTuple):
    game: Game
    joining: Joining
    template: str = "challenges/_offer.html"


def present_offer(game: Game) -> Offer | None:
    if can_be_source(game) and _has_questions(game.player):
        return Offer(game, present_joining(game.player))
    return None
