"""The Train page and drills, on `serve`, for players who train (medians)"""

import time
from functools import partial
from random import Random
from statistics import quantiles

from games.engine import Feature, disguised
from games.engine.building import one_set_board, third_card_board
from games.training import boards

from . import find
from .players import Player, instance_in, median_times, seed

BOARDS = 5000
BOARD_BUDGET_MS = 5
TRAIN = "/train/"
STATS = "/stats/?mode=classic"


def _boards(report):
    random = Random(0)
    slow_board = one_set_board(12, None, differs=True, random=random)
    builders = {
        "a one-set board of 12": lambda: one_set_board(12, Feature.SHADING, True, random),
        **{
            f"a biggest-group board of {size}": partial(boards.group_board, size, random)
            for size in boards.LEVELS
        },
        **{
            f"a board of {size} with little in common": partial(
                boards.unlike_board, size, 3, random
            )
            for size in boards.LEVELS
        },
        "a third-card board": lambda: third_card_board(random),
        "a disguised board": lambda: disguised(slow_board, random.randrange),
    }
    for what, build in builders.items():
        times = []
        for _ in range(BOARDS):
            began = time.perf_counter()
            build()
            times.append((time.perf_counter() - began) * 1000)
        p99 = quantiles(times, n=100)[-1]
        budget = f"under {BOARD_BUDGET_MS} ms"
        report.budget(f"Building {what}, p99", f"{p99:.2f} ms", budget, p99 < BOARD_BUDGET_MS)


def run(report, scratch, options):
    _boards(report)
    instance = instance_in(scratch / "data")
    regular, devotee = seed(instance, "trainee", 1000), seed(instance, "trainee", 10_000)
    keen, lifelong = seed(instance, "trainee", 2000), seed(instance, "trainee", 20_000)
    (newcomer,) = seed(instance, "members", 1, 0)
    with instance.serve() as server:
        port = server.port
        for games, session in (("1,000", regular), ("10,000", devotee)):
            times = median_times((port, session, TRAIN), (port, session, STATS))
            report.slowdown(f"Train against Stats, with {games} games", *times, at_most=2)
        times = median_times((port, devotee, TRAIN), (port, regular, TRAIN))
        report.slowdown("Train with 10,000 games against 1,000", *times, at_most=1.5)
        times = median_times((port, lifelong, TRAIN), (port, keen, TRAIN))
        report.slowdown("Train with 20,000 games against 2,000", *times, at_most=2)
        driller = Player(newcomer, deal=("/train/new/", {"drill": "feature"}))
        find.measure(report, "A find in a drill", port, driller)
