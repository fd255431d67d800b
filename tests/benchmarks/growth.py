"""Pages as games grow, on `serve`: 20,000 games of 2,000 players against 2,000 of 200 (medians)"""

import shutil

from .players import instance_in, median_times, seed

AT_MOST = 1.5
BOARD = "/leaderboards/?mode=classic&period=all"
AVERAGES = f"{BOARD}&by=average"
STATS = "/stats/?mode=classic&last=100"
ALL_STATS = "/stats/?mode=classic&last=all"
OWN_PAGES = {"Stats": STATS, "History": "/games/", "Home": "/"}


def run(report, scratch, options):
    small = instance_in(scratch / "small")
    (regular,) = seed(small, "members", 1, 1000)
    seed(small, "members", 200, 5)
    shutil.copytree(small.folder, scratch / "large")
    large = instance_in(scratch / "large")
    (devotee,) = seed(large, "members", 1, 10_000)
    seed(large, "members", 1000, 4)
    seed(large, "members", 800, 5)
    report.figure(
        "Storage per Classic game", f"{large.database.stat().st_size / 20_000 / 1000:.1f} KB"
    )
    last_of_many, last_of_few = seed(large, "last_ranked"), seed(small, "last_ranked")

    with large.serve() as many, small.serve() as few:
        comparisons = {
            "Leaderboard, top page": ((many.port, "", BOARD), (few.port, "", BOARD)),
            "Leaderboard, with the rank of the last player": (
                (many.port, last_of_many, BOARD),
                (few.port, last_of_few, BOARD),
            ),
            "Leaderboard of averages": (
                (many.port, regular, AVERAGES),
                (few.port, regular, AVERAGES),
            ),
            "Stats": ((many.port, regular, STATS), (few.port, regular, STATS)),
        }
        for name, path in OWN_PAGES.items():
            what = f"{name} of a player with 10,000 games against 1,000"
            comparisons[what] = (many.port, devotee, path), (many.port, regular, path)
        for what, visits in comparisons.items():
            report.slowdown(what, *median_times(*visits), at_most=AT_MOST)

    (keen,), (lifelong,) = seed(large, "members", 1, 2000), seed(large, "members", 1, 20_000)
    with large.serve() as server:
        times = median_times((server.port, lifelong, ALL_STATS), (server.port, keen, ALL_STATS))
    report.slowdown("Stats of all games, with 20,000 games against 2,000", *times, at_most=2)
