"""Prints the study's table in Markdown, and fails if a target is missed."""

import argparse
import sys

from .table import Study


def target(row):
    if row.at_least is not None:
        return f"{row.at_least:.0%} or more"
    return "" if row.at_most is None else f"{row.at_most:.0%} or less"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--players", type=int, default=100, help="the fewest behind any row")
    options = parser.parse_args()

    print("| Question | Players | Result | Target |\n| --- | --- | --- | --- |")
    missed = []
    for row in Study(options.seed, options.players).rows():
        print(f"| {row.question} | {row.players} | {row.result:.1%} | {target(row)} |", flush=True)
        if row.is_missed:
            missed.append(row.question)
    if missed:
        sys.exit("Missed: " + "; ".join(missed))


if __name__ == "__main__":
    main()
