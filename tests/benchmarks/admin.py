"""The admin's lists of 100,000 games, on `serve` (medians)"""

from .players import instance_in, median_times, seed

LISTS = {"all": "", "held": "?held__exact=1", "one mode's": "?mode__exact=classic"}


def run(report, scratch, options):
    instance = instance_in(scratch / "data")
    seed(instance, "members", 200, 5)
    admin = seed(instance, "admin_of", 100_000)
    with instance.serve() as server:
        for name, query in LISTS.items():
            (ms,) = median_times((server.port, admin, f"/admin/games/game/{query}"))
            report.figure(f"The list of {name} games", f"{ms:.0f} ms")
