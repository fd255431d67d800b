"""Which cards a player overlooks: what they took, set against what was on offer."""

from enum import Enum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import KINDS

from .searches import Floats

# Everybody favours some places a little: a strong player's least used slot had 0.84 of its share.
_SLIGHT_SHARE = 0.85
# On top of that margin, this is enough for seven habits that are tested after every game.
_CLEAR_ERRORS = 2
# The quickest finds were often spotted on the board before, which is a skill and no oversight.
_SPOTTED_AHEAD = 0.25
_FEWEST_FINDS = 180
_USUAL_CARDS = 12
_FITTING_STEPS = 12


class Overlooked(Enum):
    """New cards, or the slots of a part of a board of twelve.

    Slots run down the columns of a wide board, and along the rows of a tall one.
    """

    NEW_CARDS = ()
    CORNERS = (0, 2, 9, 11)
    MIDDLE = (4, 7)
    FIRST_END = (0, 1, 2)
    LAST_END = (9, 10, 11)
    FIRST_SIDE = (0, 3, 6, 9)
    LAST_SIDE = (2, 5, 8, 11)


def overlooked(
    ms: NDArray[np.int64],
    cards: NDArray[np.int64],
    offers: NDArray[Any],
    find_of_offer: NDArray[np.int64],
) -> list[Overlooked]:
    """New cards, and the most neglected part of the board, each only if it is clear.

    `ms` and `cards` have a row for each find. Each find's first offer is the set that was taken.
    """
    if len(ms) < _FEWEST_FINDS:
        return []
    taken = np.flatnonzero(np.diff(find_of_offer, prepend=-1))
    chances = _chances(offers["kind"], find_of_offer, taken)

    def greatest_share(used: NDArray[Any], finds: NDArray[np.bool_]) -> float:
        """How much of their due these cards get at most. `used` counts them in each offer."""
        due = np.bincount(find_of_offer, chances * used)[finds]
        squares = np.bincount(find_of_offer, chances * used**2)[finds]
        error = np.sqrt(max(0, (squares - due**2).sum()))
        return float((used[taken][finds].sum() + _CLEAR_ERRORS * error + 1) / (due.sum() + 1))

    def in_part(part: Overlooked) -> NDArray[Any]:
        used: NDArray[Any] = np.sum(
            [offers["slots"] >> slot & 1 for slot in part.value], axis=0, dtype=int
        )
        return used

    searched = ms > np.quantile(ms, _SPOTTED_AHEAD)
    shares = {
        part: greatest_share(in_part(part), cards == _USUAL_CARDS)
        for part in Overlooked
        if part.value
    }
    is_new = (offers["new_cards"] > 0).astype(int)
    new_sets = np.bincount(find_of_offer, is_new)
    had_choice = (new_sets > 0) & (new_sets < np.bincount(find_of_offer))
    shares[Overlooked.NEW_CARDS] = greatest_share(is_new, searched & had_choice)
    worst_part = min((part for part in Overlooked if part.value), key=shares.__getitem__)
    return [one for one in (Overlooked.NEW_CARDS, worst_part) if shares[one] < _SLIGHT_SHARE]


def _chances(
    kinds: NDArray[Any], find_of_offer: NDArray[np.int64], taken: NDArray[np.intp]
) -> Floats:
    """How likely each offer was to be taken, by the player's liking for its kind alone.

    Disliked sets linger, so without this every player would seem to favour new cards.
    """
    # One find more of each kind keeps a weight above zero when its kind was never taken.
    times_taken = np.bincount(kinds[taken], minlength=KINDS) + 1
    weights = np.ones(KINDS)
    for _ in range(_FITTING_STEPS):
        chances: Floats = weights[kinds] / np.bincount(find_of_offer, weights[kinds])[find_of_offer]
        weights *= times_taken / (np.bincount(kinds, chances, minlength=KINDS) + 1)
    return chances
