class Refused(Exception):
    """A request that changed nothing. The message is for the player."""


class LimitReached(Refused):
    """More than any person would ask for."""
