"""A rematch is a challenge like any other, on a fresh deal in the same mode."""

from accounts.models import User
from games.services.locks import locked

from .models import Challenge
from .rivals import rematch_id
from .selectors import last_nickname
from .services import fresh_challenge


def rematch(player: User, challenge: Challenge) -> Challenge:
    """The player's one rematch of this challenge."""
    new_id = rematch_id(challenge, player.pk)
    with locked(player.pk):
        if made := Challenge.objects.filter(uuid=new_id).first():
            return made
        made = fresh_challenge(player, challenge.rules, last_nickname(player))
        made.uuid = new_id
        made.save(update_fields=["uuid"])
    return made
