"""What accounts tell the apps that they cannot import, and what those apps answer."""

from typing import NamedTuple

from django.dispatch import Signal


class Effect(NamedTuple):
    """Something to say before an account is deleted. An obstacle must be removed first."""

    sentence: str
    is_obstacle: bool = False


class StillNeeded(Exception):
    """The account cannot be deleted yet. The message says why."""


# Sent with `player_id` by the pages that offer to delete a player. A receiver returns `Effect`s.
deletion_considered = Signal()

# Sent with `player_id` before anything of a player's is deleted, and again under their lock as the
# account goes. A receiver takes them out of what they share with others, or raises `StillNeeded`.
player_retiring = Signal()

# Sent with `player_id` before a player is deleted, and outside that transaction. A receiver removes
# its own rows a few at a time, which one cascade would do while everyone else waited.
player_leaving = Signal()

# Sent with `request` while sign-up is by invitation. A receiver says whether the visitor has one.
invitation_wanted = Signal()
