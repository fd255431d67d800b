"""A part of a page that keeps itself up to date. See templates/clubs/_live.html."""

from hashlib import sha256
from typing import NamedTuple

from games.parts import Panel


class Live(NamedTuple):
    url: str
    panel: Panel
    """Made of plain values and no rows, so that its `repr` holds all that it shows."""

    seconds: int = 4

    @property
    def stamp(self) -> str:
        """It changes when, and only when, the panel would be drawn differently."""
        return sha256(repr(self.panel).encode()).hexdigest()[:16]
