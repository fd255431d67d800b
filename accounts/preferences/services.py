from collections.abc import Mapping

from accounts.locks import locked_player
from accounts.models import PREFERENCE_FIELDS, User


def save_settings(player_id: int, changes: Mapping[str, object]) -> bool:
    """Write these fields and no others. Says whether the player was still there to take them."""
    with locked_player(player_id) as player:
        if player is None:
            return False
        for name, value in changes.items():
            setattr(player, name, value)
        player.save(update_fields=list(changes))
    return True


def copy_preferences(guest: User, new_member: User) -> None:
    """Give them to an account that is about to be saved for the first time."""
    for name in PREFERENCE_FIELDS:
        setattr(new_member, name, getattr(guest, name))


def keep_guests_language(guest: User, member: User) -> None:
    """Someone who chose a language to read the sign-in page still needs it afterwards."""
    if guest.language and not member.language:
        member.language = guest.language
        save_settings(member.pk, {"language": member.language})


def loses_preferences(guest: User, member: User) -> bool:
    """Whether the guest chose something that the account has otherwise."""
    default = User()
    return any(
        getattr(guest, name) not in {getattr(default, name), getattr(member, name)}
        for name in PREFERENCE_FIELDS
    )
