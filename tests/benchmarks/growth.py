"""Pages as games grow, on `serve`: 20,000 games of 2,000 players against 2,000 of 200 (medians)"""

import asyncio
import shutil
import time
from statistics import median

from .players import Player, instance_in, seed

ROUNDS = 60
BOARD = "/leaderboards/?mode=classic&period=all"
STATS = "/stats/?mode=classic&last=100"


async def _medians(*visits):
    """Takes the visits in turn, so that a slow moment of the machine's falls on all alike."""
    tabs = [(await Player(session).connect(port), path) for port, session, path in visits]
    rounds = [[(await tab.request(path)).ms for tab, path in tabs] for _ in range(ROUNDS)]
    return [median(times) for times in zip(*rounds, strict=True)]


def run(report, scratch, options):
    small = instance_in(scratch / "small")
    (regular,) = seed(small, "members", 1, 1000)
    seed(small, "members", 200, 5)
    shutil.copytree(small.folder, scratch / "large")
    large = instance_in(scratch / "large")
    began = time.perf_counter()
    (devotee,) = seed(large, "members", 1, 10_000)
    report.figure("Simulating 10,000 Classic games", f"{time.perf_counter() - began:.0f} s")
    seed(large, "members", 1000, 4)
    seed(large, "members", 800, 5)
    report.figure(
        "Storage per Classic game", f"{large.database.stat().st_size / 20_000 / 1000:.1f} KB"
    )
    last_of_many, last_of_few = seed(large, "last_ranked"), seed(small, "last_ranked")

    with large.serve() as many, small.serve() as few:
        comparisons = {
            "Leaderboard, top page": ((many.port, "", BOARD), (few.port, "", BOARD), 1.5),
            "Leaderboard, with the rank of the last player": (
                (many.port, last_of_many, BOARD),
                (few.port, last_of_few, BOARD),
                1.5,
            ),
            "Stats": ((many.port, regular, STATS), (few.port, regular, STATS), 1.5),
            "Stats of a player with 10,000 games against 1,000": (
                (many.port, devotee, STATS),
                (many.port, regular, STATS),
                3,
            ),
        }
        for what, (grown, baseline, budget) in comparisons.items():
            report.slowdown(what, *asyncio.run(_medians(grown, baseline)), at_most=budget)

        admin = seed(large, "admin_of", 100_000)
        lists = {"all": "", "held": "?held__exact=1", "one mode's": "?mode__exact=classic"}
        for name, query in lists.items():
            (ms,) = asyncio.run(_medians((many.port, admin, f"/admin/games/game/{query}")))
            report.figure(f"Admin list of {name} games, of 100,000", f"{ms:.0f} ms")
