"""Cards that show what the coach means."""

from games.engine import Cards, Feature, parse_code
from games.engine.cards import card_with
from games.presenters.faces import EXAMPLE_SET
from games.training.coach.topics import Habit, Topic

NOTHING_IN_COMMON = EXAMPLE_SET
_ONE_GROUP = "0000 1110 2220"
_NEAR_MISSES = {
    Feature.NUMBER: "1200 1201 2202",
    Feature.SHAPE: "0202 1202 2002",
    Feature.SHADING: "0202 1202 2222",
    Feature.COLOUR: "0202 1202 2200",
}


def cards_from(codes: str) -> Cards:
    return tuple(map(parse_code, codes.split()))


def only_differing_in(feature: Feature) -> Cards:
    shared = (1, 2, 0, 2)
    return tuple(
        card_with(tuple(value if one is feature else shared[one] for one in Feature))
        for value in range(3)
    )


def near_miss_in(feature: Feature) -> Cards:
    """Three cards that only this feature keeps from being a set."""
    return cards_from(_NEAR_MISSES[feature])


def example_of(topic: Topic) -> Cards:
    match topic:
        case Habit.UNLIKE:
            return NOTHING_IN_COMMON
        case Habit.LONG:
            return cards_from(_ONE_GROUP)
        case Habit.MISSES:
            return near_miss_in(Feature.SHADING)
        case _:
            return only_differing_in(topic)
