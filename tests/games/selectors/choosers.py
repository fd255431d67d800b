"""Players who only choose: they take sets from real boards, some kinds less readily than others.

Run as `python -m tests.games.selectors.choosers`, it prints the rates that docs/stats.md gives.
"""

from random import Random

from games.engine import Feature, code_of, deal, get_mode, shuffled
from games.selectors.blind_spots import ByCount, ByFeature, blind_spots


def differs(cards):
    """For each feature, whether it differs, read off the codes."""
    return [len(set(values)) > 1 for values in zip(*map(code_of, cards), strict=True)]


def unbiased(cards):
    return False


def overlooks_feature(feature, *, when_different=True):
    return lambda cards: differs(cards)[feature] == when_different


def overlooks_count(count):
    return lambda cards: sum(differs(cards)) == count


def choices(random, games, overlooks, weight=0.4, mode="classic"):
    """Each (taken, offered, find time). An overlooked set has `weight`, and any other has 1."""
    rules = get_mode(mode)
    for _ in range(games):
        table = deal(shuffled(rules.deck, random.randrange), mode, seed=random.getrandbits(63))
        while not table.is_over:
            weights = [weight if overlooks(cards) else 1 for cards in table.sets]
            taken = random.choices(table.sets, weights)[0]
            yield taken, table.sets, 5000
            table = table.claim(taken)


def diagnoses(players, games, overlooks, weight=0.4, mode="classic"):
    """The trait of each player's finding, or None."""
    random = Random(2026)
    spots = (blind_spots(choices(random, games, overlooks, weight, mode)) for _ in range(players))
    return [finding.trait if (finding := one.finding) else None for one in spots]


def _print_rates():
    colour = overlooks_feature(Feature.COLOUR)
    rows = (
        (None, unbiased, 1, 1000),
        (ByFeature(Feature.COLOUR, differs=True), colour, 0.4, 200),
        (ByFeature(Feature.COLOUR, differs=True), colour, 0.7, 200),
        (ByCount(4), overlooks_count(4), 0.4, 200),
        (ByCount(1), overlooks_count(1), 0.4, 200),
    )
    for trait, overlooks, weight, players in rows:
        for games in (10, 30, 100):
            found = diagnoses(players, games, overlooks, weight)
            right = found.count(trait) if trait else 0
            wrong = players - found.count(None) - right
            print(f"{trait} at {weight}, {games} games: {right} right, {wrong} wrong of {players}")


if __name__ == "__main__":
    _print_rates()
