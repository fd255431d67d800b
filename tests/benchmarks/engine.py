"""The engine, against a loop over 12 cards' 220 triples that leaves at the first failing feature"""

from itertools import combinations
from random import Random
from timeit import timeit

from games.engine import DECK, deal, shuffled, values_of
from games.engine.method import guide

GAMES = 100
BATCH = 20
ROUNDS = 15
GUIDE_BUDGET_MS = 2
# Each is about two thirds of what was measured, so that a slowdown misses it and noise does not.
BUDGETS = (("detection", "Set detection per turn", 9), ("claim", "A whole claim", 3.5))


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
    sets = []
    for a, b, c in combinations(board, 3):
        for x, y, z in zip(a, b, c):  # noqa: B905 (`strict` would slow the baseline down)
            if (x + y + z) % 3:
                break
        else:
            sets.append((a, b, c))
    return sets


def _every_triple_unrolled(board):
    return [
        (a, b, c)
        for a, b, c in combinations(board, 3)
        if (a[0] + b[0] + c[0]) % 3 == 0
        and (a[1] + b[1] + c[1]) % 3 == 0
        and (a[2] + b[2] + c[2]) % 3 == 0
        and (a[3] + b[3] + c[3]) % 3 == 0
    ]


def _best_seconds(turns):
    """What each contender takes over these turns, in the best of its rounds."""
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
        "unrolled": lambda: [_every_triple_unrolled(board) for board in boards],
        "detection": lambda: [
            pattern.surviving_claims(sets, taken, (), kept) + pattern.new_claims((), kept, new)
            for sets, taken, kept, new in changes
        ],
        "claim": lambda: [before.claim(taken).sets for before, taken, _ in turns],
    }
    counts = [list(map(len, contender())) for contender in contenders.values()]
    assert all(one == counts[0] for one in counts)

    rounds = [
        {name: timeit(one, number=1) for name, one in contenders.items()} for _ in range(ROUNDS)
    ]
    return {name: min(times[name] for times in rounds) for name in contenders}


def _slowest_guide_ms():
    """Every step, and not only those up to the first set, for the worst of many boards of 21."""
    random = Random(1)
    boards = [tuple(random.sample(DECK, 21)) for _ in range(GAMES)]

    def best_seconds(board):
        return min(timeit(lambda: list(guide(board)), number=1) for _ in range(ROUNDS))

    return max(map(best_seconds, boards)) * 1000


def run(report, scratch, options):
    turns = list(_turns())
    # A short round has a fair chance of running undisturbed, even on a busy machine.
    batches = [_best_seconds(turns[at : at + BATCH]) for at in range(0, len(turns), BATCH)]
    us = {name: sum(batch[name] for batch in batches) / len(turns) * 1e6 for name in batches[0]}
    for name, what, least in BUDGETS:
        ratio = us["baseline"] / us[name]
        measured = f"{ratio:.1f} times faster ({us[name]:.1f} µs against {us['baseline']:.0f} µs)"
        report.budget(what, measured, f"at least {least}", ratio >= least)
        measured = f"{us['unrolled'] / us[name]:.1f} times faster ({us['unrolled']:.0f} µs)"
        report.figure("  against the loop with its four tests written out", measured)
    ms = _slowest_guide_ms()
    what = "The method's steps for a board of 21"
    report.budget(what, f"{ms:.2f} ms", f"{GUIDE_BUDGET_MS} ms", ms <= GUIDE_BUDGET_MS)
