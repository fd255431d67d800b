"""Cards that show what the coach means."""

from games.engine import Cards, Feature, parse_code
from games.engine.cards import card_with
from games.presenters.faces import EXAMPLE_SET

NOTHING_IN_COMMON = EXAMPLE_SET


def cards_from(codes: str) -> Cards:
    return tuple(map(parse_code, codes.split()))


def only_differing_in(feature: Feature) -> Cards:
    shared = (1, 2, 0, 2)
    return tuple(
        card_with(tuple(value if one is feature else shared[one] for one in Feature))
        for value in range(3)
    )
