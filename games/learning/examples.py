"""One small board for each mode whose rule is new. The mode's own rules deal it and judge it."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.palettes import Palette
from games.engine import DECK, Cards, Mode, Table, seeded, shuffled
from games.presenters.claim_words import words_for
from games.presenters.pairs import pairs_in
from games.presenters.wording import explain

from .lessons import Tasks
from .tasks import Prompt, Solution, Task


@dataclass(frozen=True)
class ClaimTask(Task):
    table: Table = field(kw_only=True)
    closing: str = ""

    @property
    def picks(self) -> int:
        return self.table.mode.pattern.size

    def objection_to(self, picked: Cards, palette: Palette) -> str:
        mode, claim = self.table.mode, tuple(sorted(picked))
        on_show = set(claim).intersection(self.cards + self.previous)
        if not len(claim) == len(on_show) == self.picks:
            return gettext("Those cards do not fit this board. Pick again.")
        if faults := mode.pattern.faults(self.previous, claim):
            if not mode.counts_misses:
                return gettext("No set, and no harm done. Remember these three!")
            return words_for(mode).miss_because % {"reason": explain(faults[:1], palette)}
        if claim not in self.table.sets:
            return str(words_for(mode).found_already)
        if self.must_take and claim != self.must_take:
            return gettext("Well spotted! Now take the marked cards.")
        return ""

    def solution(self, claim: Cards) -> Solution:
        pairs = pairs_in(tuple(sorted(claim)), self.table.mode)
        return Solution(gettext("That's right!"), self.closing, tuple(pairs))


def _task(table: Table, *prompts: Prompt) -> ClaimTask:
    return ClaimTask(
        table.cards,
        prompts,
        previous=table.previous,
        found=table.found,
        is_face_down=table.mode.is_face_down,
        table=table,
    )


def _take(table: Table, text: StrOrPromise) -> ClaimTask:
    """The claim is marked, so that the player soon sees what a find does."""
    claim = table.sets[0]
    task = _task(table, Prompt(str(text), marked=claim))
    return replace(task, must_take=claim, pairs=tuple(pairs_in(claim, table.mode)))


def _find(table: Table, text: StrOrPromise) -> ClaimTask:
    """A claim of pairs has all but its last pair marked, and shows what that one must need."""
    claim = table.sets[0]
    answer = Prompt(gettext("Pick the marked cards."), marked=claim)
    if not (pairs := pairs_in(claim, table.mode)):
        two = Prompt(gettext("Try the two marked cards, and one more."), marked=claim[:2])
        return _task(table, Prompt(str(text)), two, answer)
    *known, last = pairs
    marked = tuple(card for pair in known for card in pair.cards)
    task = _task(table, Prompt(str(text), marked=marked), answer)
    return replace(task, pairs=(*known, last._replace(cards=())))


class Example(NamedTuple):
    size: int
    seed: int
    """It deals a board of that size that shows the rule, as the tests check."""

    ask: StrOrPromise
    closing: StrOrPromise
    opening: StrOrPromise = ""
    """If there is one, it asks for a marked claim first."""

    def tasks(self, mode: Mode) -> Tasks:
        small, deck = replace(mode, board_size=self.size), shuffled(DECK, seeded(self.seed, 0))
        table = Table(small, *small.dealer.open(small, deck, self.seed, ()), turn=0, seed=self.seed)
        first: Tasks = []
        if self.opening:
            first, table = [_take(table, self.opening)], table.claim(table.sets[0])
        return [*first, replace(_find(table, self.ask), closing=str(self.closing))]


_TAKE_SET = _("The marked cards are a set. Pick them.")
_TAKE_ULTRA = _("Two pairs that need the same third card are an ultra. Pick the marked one.")
_FIND_ULTRA = _(
    "The marked pair needs the card after the arrow. "
    "Find another pair that needs it, and pick all four."
)
_NEXT_BOARD = _("That was the last one here. In a game, a whole new board comes next.")

EXAMPLES = {
    "chain": Example(
        size=6,
        seed=2,
        opening=_TAKE_SET,
        ask=_("Now make a set with one card from your last find and two from the board."),
        closing=_("Each set takes one card from the set before it."),
    ),
    "ultra": Example(
        size=6,
        seed=7,
        ask=_FIND_ULTRA,
        closing=_("That is an ultra. The card that both pairs need does not have to be there."),
    ),
    "puzzle": Example(
        size=6,
        seed=63,
        opening=_TAKE_SET,
        ask=_("The cards stay, and one more set is here. Find it. You may use a card again."),
        closing=_NEXT_BOARD,
    ),
    "shuffle": Example(
        size=6,
        seed=61,
        opening=_TAKE_SET,
        ask=_("Now every card lies in a new place. Look again, and find a set."),
        closing=_("After each set, all the cards change places."),
    ),
    "memory": Example(
        size=6,
        seed=15,
        ask=_("Pick a card to turn it up. Find the three that make a set."),
        closing=_("Wrong guesses cost nothing. Use them to learn where the cards lie."),
    ),
    "ultra9": Example(
        size=9,
        seed=59,
        ask=_FIND_ULTRA,
        closing=_("That is an ultra. The card that both pairs need does not have to be there."),
    ),
    "ultra9puzzle": Example(
        size=6,
        seed=187,
        opening=_TAKE_ULTRA,
        ask=_("The cards stay. Find a pair that needs what the marked pair needs. Pick all four."),
        closing=_NEXT_BOARD,
    ),
    "ultrachain": Example(
        size=6,
        seed=7,
        opening=_TAKE_ULTRA,
        ask=_("Now take the marked two from your last find, and a pair that needs the same card."),
        closing=_("Each ultra takes two cards from the ultra before it."),
    ),
    "ghost": Example(
        size=9,
        seed=48,
        ask=_(
            "The cards after the arrows are a set. Two pairs are marked. "
            "Find the last pair, and pick all six."
        ),
        closing=_("That is a ghost: three pairs whose third cards make a set."),
    ),
}
