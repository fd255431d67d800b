"""What the services raise. Occasions raise the same, so they are defined below both."""

from games.errors import LimitReached, NeedsAccount, Refused

__all__ = ["LimitReached", "NeedsAccount", "Refused"]
