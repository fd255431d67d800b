"""A position in a game, and the move from one to the next."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from .cards import Card, Cards, check_cards, code_of
from .dealers import FoundCards, Script, found_on, place
from .detection import Sets
from .errors import AlreadyFound, GameOver, MalformedClaim, MalformedDeck, NotASet, NotOnBoard
from .modes import Mode, get_mode


@dataclass(frozen=True, slots=True)
class Table:
    """Everything needed to go on, so a game resumes from storage without looking for sets again."""

    mode: Mode
    cards: Cards
    """The board, in slot order."""

    sets: Sets
    """Every legal claim, each sorted."""

    stock: Cards = field(repr=False)
    """The undealt cards, next first."""

    extra: int
    """How many cards this deal added because the board had no set."""

    previous: Cards
    """The previous set, in modes that build on it, or the cards that a script gives."""

    turn: int
    seed: int = field(repr=False)
    script: Script = field(default=(), repr=False)

    @property
    def is_over(self) -> bool:
        return not self.sets or self.turn == self.mode.target

    @property
    def given(self) -> Cards:
        """The cards that are in every claim, with no need to pick them."""
        return self.mode.pattern.given(self.previous)

    @property
    def found(self) -> Sets:
        """The claims that have been found on this board, where their cards stay."""
        return found_on(self) if self.mode.found_cards is FoundCards.STAY else ()

    @property
    def first_turn(self) -> int:
        """The turn at which this board was laid whole."""
        return self.mode.dealer.first_turn(self)

    def is_same_board(self, turn: int) -> bool:
        """Whether this is the board of that turn, and not one that replaced it whole."""
        return self.mode.dealer.is_same_board(self, turn)

    def claim(self, cards: Iterable[Card]) -> "Table":
        """The table after these cards, in any order, are taken. Raises a `RuleError` if not."""
        claimed = tuple(cards)
        check_cards(claimed)
        taken = tuple(sorted(claimed))
        if taken not in self.sets or self.is_over:
            raise self._refusal(taken)
        previous = self._next_previous(taken) if self.mode.pattern.keeps_previous else ()
        layout = self.mode.dealer.refill(self, taken, previous)
        return Table(self.mode, *layout, self.turn + 1, self.seed, self.script)

    def _next_previous(self, taken: Cards) -> Cards:
        leaving = tuple(card for card in self.previous if card not in taken)
        arriving = tuple(card for card in self.cards if card in taken)
        return place(self.previous, leaving, arriving)

    def _refusal(self, cards: Cards) -> Exception:
        pattern = self.mode.pattern
        if len(cards) != pattern.size:
            return MalformedClaim(f"A claim is {pattern.size} cards, not {len(cards)}.")
        if len(set(cards)) != len(cards):
            return MalformedClaim("A claim cannot use the same card twice.")
        if self.is_over:
            return GameOver("The game is over.")
        for card in cards:
            if card not in self.cards and card not in self.previous:
                return NotOnBoard(f"Card {code_of(card)} is not on the board.")
        if pattern.faults(self.previous, cards):
            return NotASet(f"Those cards are no {pattern.noun}.")
        if self.given:
            return MalformedClaim("A claim on this board must use both of the given cards.")
        return AlreadyFound(f"That {pattern.noun} has been found already.")


def deal(deck: Iterable[Card], mode: str = "classic", *, seed: int = 0) -> Table:
    """Deal the first board from the front of `deck`, passing over cards that the mode lacks.

    `seed` drives the modes that draw at random: Sprint's and Blitz's refills, and a redraw when
    the front of the deck is no legal first board.
    """
    rules = get_mode(mode)
    cards = tuple(deck)
    check_cards(cards)
    if len(set(cards)) != len(cards):
        raise MalformedDeck("A deck cannot hold the same card twice.")
    playable = tuple(filter(frozenset(rules.deck).__contains__, cards))
    return Table(rules, *rules.dealer.open(rules, playable, seed, ()), turn=0, seed=seed)


def deal_script(script: Script, mode: Mode, turn: int = 0) -> Table:
    """Lay the script's board for that turn. After its last board, the table is empty."""
    return Table(mode, *mode.dealer.open(mode, (), 0, script[turn:]), turn, seed=0, script=script)
