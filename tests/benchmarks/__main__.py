"""`make bench`. Prints each figure beside its budget, and fails if one is missed."""

import argparse
import sys
import tempfile
from pathlib import Path

from . import admin, bystander, clubs, engine, find, game_cpu, growth, load, train, trips
from .report import Report

BENCHMARKS = {
    "engine": engine,
    "find": find,
    "game_cpu": game_cpu,
    "trips": trips,
    "growth": growth,
    "train": train,
    "clubs": clubs,
    "load": load,
    "bystander": bystander,
    "admin": admin,
}
BUDGETED = [name for name in BENCHMARKS if name != "admin"]

parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
parser.add_argument("--only", nargs="+", choices=BENCHMARKS, default=BUDGETED)
parser.add_argument(
    "--players", nargs="+", type=int, default=list(load.P99_BUDGETS_MS), help="for the load run"
)
parser.add_argument(
    "--server", nargs="+", choices=load.SERVERS, default=["serve"], help="for the load run"
)
parser.add_argument(
    "--baseline", type=Path, help=f"a checkout of {game_cpu.BASELINE}, or else git makes one"
)
options = parser.parse_args()

report = Report()
for name in options.only:
    with tempfile.TemporaryDirectory(prefix="tercet-bench-") as scratch:
        report.heading(BENCHMARKS[name].__doc__)
        BENCHMARKS[name].run(report, Path(scratch), options)
sys.exit(f"\nOver budget: {'; '.join(report.missed)}" if report.missed else 0)
