"""Prints the study's table in Markdown, and fails if a target is missed."""

import argparse
import sys

from .table import Study


def target(row):
    if row.at_least is not None:
        return "All" if row.at_least == 1 else f"{row.at_least:.0%} or more"
    return "" if row.at_most is None else f"{row.at_most:.0%} or less"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--players", type=int, default=150, help="how many are behind most rows")
    options = parser.parse_args()

    print("| Question | Players | Racers | Long-tailed | Steppers | All | Target |")
    print("| --- " * 7 + "|")
    missed = []
    for row in Study(options.seed, options.players).rows():
        results = " | ".join(f"{one:.1%}" for one in (*row.by_sort, row.result))
        print(f"| {row.question} | {len(row.answers)} | {results} | {target(row)} |", flush=True)
        if row.is_missed:
            missed.append(row.question)
    if missed:
        sys.exit("Missed: " + "; ".join(missed))


if __name__ == "__main__":
    main()
