"""What happened in a game. Each record names its board by `turn`, and never changes."""

from django.db import models

from games.engine import Cards, Table

from .fields import CardsField, SetsField
from .game import Game

CLAIM_ID_LENGTH = 64


class Board(models.Model):
    """One deal, with the sets on it, from which the engine resumes."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="boards", db_index=False)
    turn = models.PositiveIntegerField()
    cards = CardsField()
    sets = SetsField()
    previous = CardsField()
    extra = models.PositiveSmallIntegerField()
    stock_size = models.PositiveSmallIntegerField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["game", "turn"], name="one_board_a_turn"),)

    @classmethod
    def of(cls, game: Game, table: Table) -> "Board":
        return cls(
            game=game,
            turn=table.turn,
            cards=table.cards,
            sets=table.sets,
            previous=table.previous,
            extra=table.extra,
            stock_size=len(table.stock),
        )

    @property
    def given(self) -> Cards:
        return self.game.rules.pattern.given(self.previous)

    def is_same_board(self, turn: int | None) -> bool:
        """Whether a move that names this turn, or none, was meant for this board."""
        return turn is None or turn == self.turn or self.as_table().is_same_board(turn)

    def as_table(self) -> Table:
        game = self.game
        return Table(
            mode=game.rules,
            cards=self.cards,
            sets=self.sets,
            stock=game.deck[len(game.deck) - self.stock_size :],
            extra=self.extra,
            previous=self.previous,
            turn=self.turn,
            seed=game.seed,
            script=game.script,
        )


class Claim(models.Model):
    claim_id = models.CharField(max_length=CLAIM_ID_LENGTH)
    turn = models.PositiveIntegerField()
    cards = CardsField()
    at_ms = models.PositiveBigIntegerField()

    class Meta:
        abstract = True


class Find(Claim):
    game = models.ForeignKey(Game, models.CASCADE, related_name="finds", db_index=False)
    find_ms = models.PositiveBigIntegerField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["game", "turn"], name="one_find_a_turn"),
            models.UniqueConstraint(fields=["game", "claim_id"], name="find_counts_once"),
        )


class Miss(Claim):
    game = models.ForeignKey(Game, models.CASCADE, related_name="misses", db_index=False)

    class Meta:
        verbose_name_plural = "misses"
        constraints = (
            models.UniqueConstraint(fields=["game", "claim_id"], name="miss_counts_once"),
        )


class Hint(models.Model):
    """It showed a card, or else it narrowed the board to where the method finds a set."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="hints", db_index=False)
    turn = models.PositiveIntegerField()
    card = models.PositiveSmallIntegerField(null=True, blank=True)
    at_ms = models.PositiveBigIntegerField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["game", "turn", "card"], name="hint_counts_once"),
            models.UniqueConstraint(
                fields=["game", "turn"], condition=models.Q(card=None), name="board_narrows_once"
            ),
        )
