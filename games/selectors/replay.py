"""A game board by board, from its rows alone."""

from dataclasses import dataclass, field

from games.engine import Card, Cards, Fault, Sets
from games.models import Board, Find, Game, Miss


@dataclass
class Step:
    board: Board
    find: Find | None = None
    misses: list[tuple[Miss, tuple[Fault, ...]]] = field(default_factory=list)
    hints: list[Card] = field(default_factory=list)
    look: Cards = ()
    """The cards that a hint narrowed the board to."""

    last_hint_at_ms: int | None = None

    @property
    def hint_count(self) -> int:
        return bool(self.look) + len(self.hints)

    @property
    def shown_ms(self) -> int | None:
        """How long a board that was solved had lain there when its last hint came."""
        if self.find is None or self.last_hint_at_ms is None:
            return None
        return self.last_hint_at_ms - (self.find.at_ms - self.find.find_ms)

    @property
    def taken(self) -> Cards:
        return self.find.cards if self.find else ()

    @property
    def other_sets(self) -> Sets:
        return tuple(cards for cards in self.board.sets if cards != self.taken)


def replay(game: Game) -> list[Step]:
    """A step for each board that the player saw, by turn. Raises `Board.DoesNotExist`."""
    if game.started_at is None:
        return []
    steps = [Step(board) for board in game.boards.filter(turn__lte=game.turn).order_by("turn")]
    if not steps:
        raise Board.DoesNotExist("The game was deleted after it was read.")
    # A running game can gain rows between these queries, hence the bounds.
    for find in game.finds.filter(turn__lt=game.turn):
        steps[find.turn].find = find
    for miss in game.misses.filter(turn__lte=game.turn).order_by("pk"):
        step = steps[miss.turn]
        step.misses.append((miss, game.rules.pattern.faults(step.board.previous, miss.cards)))
    for hint in game.hints.filter(turn__lte=game.turn).order_by("pk"):
        step = steps[hint.turn]
        step.last_hint_at_ms = hint.at_ms
        if hint.card is not None:
            step.hints.append(hint.card)
        elif narrowing := game.rules.hint.narrowing(step.board.as_table()):
            step.look = narrowing.look
    if game.turn == game.rules.target or not steps[-1].board.cards:
        steps.pop()
    return steps


def shown_turns(game: Game) -> set[int]:
    """The boards whose set was shown to the player, and not found."""
    return set(game.hints.values_list("turn", flat=True)) if game.rules.hint.ends_search else set()
