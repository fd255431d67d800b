"""The ways in which a request for a game is turned down."""


class Refused(Exception):
    """A request that changed nothing. The message is for the player."""

    status = 409


class LimitReached(Refused):
    """More than any person would ask for."""

    status = 429
