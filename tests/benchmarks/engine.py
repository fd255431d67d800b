"""The engine, against testing all 220 triples of 12 cards feature by feature"""

from itertools import combinations
from random import Random
from timeit import timeit

from games.engine import DECK, deal, shuffled, values_of

GAMES = 100
ROUNDS = 9


def _turns():
    """Finds from real games that go from 12 cards to 12, with the table before and after."""
    random = Random(1)
    for _ in range(GAMES):
        table = deal(shuffled(DECK, random.randrange))
        while not table.is_over:
            taken = random.choice(table.sets)
            before, table = table, table.claim(taken)
            if len(before.cards) == len(table.cards) == 12:
                yield before, taken, table


def _every_triple(board):
    return [
        (a, b, c)
        for a, b, c in combinations(board, 3)
        if all((x + y + z) % 3 == 0 for x, y, z in zip(a, b, c, strict=True))
    ]


def run(report, scratch, options):
    turns = list(_turns())
    pattern = turns[0][0].mode.pattern
    boards = [[values_of(card) for card in after.cards] for _, _, after in turns]
    changes = [
        (
            before.sets,
            taken,
            tuple(card for card in before.cards if card not in taken),
            tuple(card for card in after.cards if card not in before.cards),
        )
        for before, taken, after in turns
    ]
    contenders = {
        "baseline": lambda: [_every_triple(board) for board in boards],
        "detection": lambda: [
            pattern.surviving_claims(sets, taken, (), kept) + pattern.new_claims((), kept, new)
            for sets, taken, kept, new in changes
        ],
        "claim": lambda: [before.claim(taken).sets for before, taken, _ in turns],
    }
    counts = [list(map(len, contender())) for contender in contenders.values()]
    assert counts[0] == counts[1] == counts[2]

    rounds = [
        {name: timeit(one, number=1) for name, one in contenders.items()} for _ in range(ROUNDS)
    ]
    us = {name: min(times[name] for times in rounds) / len(turns) * 1e6 for name in contenders}
    for name, what, least in (
        ("detection", "Set detection per turn", 30),
        ("claim", "A whole claim", 8),
    ):
        ratio = us["baseline"] / us[name]
        measured = f"{ratio:.1f} times faster ({us[name]:.1f} µs against {us['baseline']:.0f} µs)"
        report.budget(what, measured, f"at least {least}", ratio >= least)
