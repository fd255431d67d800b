"""Every way in which the engine says no."""


class RuleError(ValueError):
    """The base of every refusal."""


class UnknownMode(RuleError):
    """No mode has this key."""


class NotACard(RuleError):
    """A value is none of the 81 cards."""


class MalformedDeck(RuleError):
    """A deck holds a card twice."""


class MalformedClaim(RuleError):
    """A claim repeats a card or has the wrong number of them."""


class NotOnBoard(RuleError):
    """A claimed card is not face up, which makes the claim stale."""


class NotASet(RuleError):
    """The cards are face up but are no legal claim, which makes the claim a miss."""


class AlreadyFound(RuleError):
    """The set was found earlier on a board whose cards stay."""


class GameOver(RuleError):
    """The table takes no more claims."""
