"""A club's pages, on `serve`, as its members and their games grow (medians)"""

from .players import instance_in, median_times, seed

BOARDS = "leaderboard/?mode=sprint10"
PROGRESS = "progress/"


def run(report, scratch, options):
    instance = instance_in(scratch / "data")
    small, large = seed(instance, "club", 4, 50), seed(instance, "club", 40, 50)
    new = seed(instance, "club", 40, 5)
    with instance.serve() as server:

        def times(page, *clubs):
            return median_times(*((server.port, session, path + page) for session, path in clubs))

        few, many, beginners = times(PROGRESS, small, large, new)
        report.slowdown("Progress of 40 members against 4", many, few, at_most=3)
        report.slowdown("Progress with 50 games each against 5", many, beginners, at_most=1.5)
        boards = times(BOARDS, large, new)
        report.slowdown("Boards with 50 games each against 5", *boards, at_most=1.5)
