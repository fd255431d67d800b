"""The course's boards. Each seed deals one that shows its lesson's point, as the tests check."""

from typing import NamedTuple

from games.engine import (
    DECK,
    Card,
    Cards,
    Table,
    deal,
    differing_features,
    seeded,
    shuffled,
    third_card,
)


class Completion(NamedTuple):
    pair: Cards
    third: Card
    offered: Cards
    """The third card, among those that are most like it."""


class Refill(NamedTuple):
    before: Table
    taken: Cards
    after: Table

    @property
    def new(self) -> Cards:
        return tuple(card for card in self.after.cards if card not in self.before.cards)


def _completion(seed: int, offered: int) -> Completion:
    first, second, *rest = shuffled(DECK, seeded(seed, 0))
    third = third_card(first, second)
    alike = sorted(rest, key=lambda card: len(differing_features((card, third))))
    return Completion((first, second), third, shuffled(alike[:offered], seeded(seed, 1)))


def _classic(seed: int) -> Table:
    return deal(shuffled(DECK, seeded(seed, 0)))


def _refill(seed: int) -> Refill:
    table = _classic(seed)
    return Refill(table, table.sets[0], table.claim(table.sets[0]))


THIRD_CARD = (_completion(19, 6), _completion(2, 3), _completion(3, 6), _completion(1, 9))
BIGGEST_GROUP = tuple(map(_classic, (155, 2386, 628)))
ACROSS = tuple(map(_classic, (132, 1379, 1349)))
NEW_CARDS = tuple(map(_refill, (7, 35, 160)))
