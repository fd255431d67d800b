"""Simulated histories, for the tests and benchmarks that need many real games."""

from dataclasses import replace

from games.demo.careers import WEAK_WEIGHT, Career, first_skill, in_batches, save, start_times
from games.demo.simulation import Records
from games.engine import Feature


def add_games(player, games, modes, random):
    """Give a new player a history with no drills. They try every mode and favour the first."""
    skill = first_skill(random)
    weak = random.choice([None, None, *Feature])
    skill = replace(skill, weights=tuple(WEAK_WEIGHT if one is weak else 1 for one in Feature))
    schedule = start_times(games, random)
    career = Career(player, modes, skill, random)
    for starts in in_batches(schedule):
        records = Records()
        for start in starts:
            career.play(start, records)
        save(player, records)
