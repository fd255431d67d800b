"""What accounts tell the apps that they cannot import."""

from django.dispatch import Signal

# Sent with `player_id` before a player is deleted, and outside that transaction. A receiver removes
# its own rows a few at a time, which one cascade would do while everyone else waited.
player_leaving = Signal()

# Sent with `request` while sign-up is by invitation. A receiver says whether the visitor has one.
invitation_wanted = Signal()
