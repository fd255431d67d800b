"""Builds the boards of drills. Each comes in the form that an engine's script takes."""

from itertools import combinations
from random import Random

from games.engine import DECK, Cards, Feature, differing_features, third_card, values_of
from games.engine.cards import THIRD, card_with


def one_set_board(size: int, feature: Feature | None, differs: bool, random: Random) -> Cards:
    """A board with exactly one set, in which `feature` differs or not. With no feature, any set."""
    while True:
        pair = random.sample(DECK, 2)
        if feature is not None and (feature in differing_features(tuple(pair))) != differs:
            continue
        cards = [*pair, third_card(*pair)]
        barred = set(cards)
        for card in random.sample(DECK, len(DECK)):
            if card not in barred:
                barred.update(THIRD[card][other] for other in cards)
                cards.append(card)
            if len(cards) == size:
                return tuple(random.sample(cards, size))


def feature_boards(count: int, size: int, feature: Feature | None, random: Random) -> list[Cards]:
    """The feature differs on three boards in four, so that a player cannot presume that it does."""
    differs = [index < count * 3 / 4 for index in range(count)]
    return [one_set_board(size, feature, one, random) for one in random.sample(differs, count)]


def third_card_board(random: Random) -> Cards:
    """Two given cards, then six to choose from.

    The six make a ring in which each is one feature away from its two neighbours. So the answer
    does not stand out as the card that the others were made from.
    """
    given = random.sample(DECK, 2)
    answer = values_of(third_card(*given))
    wrong = {f: (answer[f] + random.choice((1, 2))) % 3 for f in random.sample(list(Feature), 3)}
    corners = [set(some) for count in range(4) for some in combinations(wrong, count)]
    left_out = {random.choice(list(wrong))}
    options = [
        card_with(tuple(wrong[f] if f in changed else answer[f] for f in Feature))
        for changed in corners
        if changed not in (left_out, wrong.keys() - left_out)
    ]
    if set(options) & set(given):
        return third_card_board(random)
    return (*given, *random.sample(options, len(options)))
