"""The ways in which a request for a game is turned down."""


class Refused(Exception):
    """A request that changed nothing. The message is for the player."""


class LimitReached(Refused):
    """More than any person would ask for."""


class NeedsAccount(Refused):
    """A guest or a visitor asked for what only members may do. Release 1.0.0 offered this name."""
