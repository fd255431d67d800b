"""What the course asks of a player, and how it judges the answer.

A task has prompts, each more help than the one before. The last gives the answer away.
"""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext

from accounts.palettes import Palette
from games.engine import Cards, Sets
from games.engine.faults import set_faults
from games.engine.method import SET_SIZE
from games.presenters.learn import why_a_set
from games.presenters.pairs import Pair
from games.presenters.wording import explain


class Prompt(NamedTuple):
    text: str
    look: Cards = ()
    """If there are any, every other card is dimmed."""

    marked: Cards = ()
    wanted: Cards = ()
    """A card that a pair needs, to draw beside the text."""


class Choice(NamedTuple):
    label: str
    objection: str = ""
    """Why it is wrong. The right choice has none."""

    look: Cards = ()
    """The cards that show why."""


class Solution(NamedTuple):
    praise: str
    text: str
    pairs: tuple[Pair, ...] = ()


@dataclass(frozen=True)
class Task:
    """With no choices and no cards to pick, it is only to be looked at."""

    cards: Cards
    prompts: tuple[Prompt, ...]
    choices: tuple[Choice, ...] = ()
    given: Cards = ()
    """Cards that are in the set already."""

    is_to_pick: bool = False
    must_take: Cards = ()
    """The one set that will do, where the next task follows from it."""

    previous: Cards = ()
    """The last find, where a claim takes cards from it too."""

    found: Sets = ()
    pairs: tuple[Pair, ...] = ()
    """Both are drawn above the board."""

    is_face_down: bool = False

    @property
    def picks(self) -> int:
        return SET_SIZE - len(self.given) if self.is_to_pick else 0

    @property
    def given_apart(self) -> Cards:
        return tuple(card for card in self.given if card not in self.cards)

    def objection_to(self, picked: Cards, palette: Palette) -> str:
        """Why these cards are no answer. It is empty if they are one."""
        claim = self.given + picked
        if len(claim) != SET_SIZE or len(set(claim)) != SET_SIZE or set(picked) - set(self.cards):
            return gettext("A set is three different cards from this board.")
        if faults := set_faults(claim):
            return gettext("Not a set: %(reason)s.") % {"reason": explain(faults[:1], palette)}
        if self.must_take and set(claim) != set(self.must_take):
            return gettext("Well spotted, that is a set too! Now take the marked one.")
        return ""

    def solution(self, claim: Cards) -> Solution:
        return Solution(gettext("You found a set!"), why_a_set(claim))
