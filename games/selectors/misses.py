"""Which feature keeps a player's misses from being sets."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from games.engine import Feature, differing_features, third_card
from games.models import Game, Miss

_CARDS_IN_A_SET = 3


@dataclass
class MissTally:
    misses: int = 0
    by_feature: Counter[Feature] = field(default_factory=Counter)
    """A miss counts for each feature that is at fault in it."""

    @property
    def most_at_fault(self) -> list[Feature]:
        """More than one if they tie, and none if there is no miss."""
        most = max(self.by_feature.values(), default=0)
        return [feature for feature in Feature if self.by_feature[feature] == most > 0]


def misses_by_player(games: Iterable[Game]) -> defaultdict[int, MissTally]:
    """In one query, by the player's key. Only three cards that are no set have such a fault."""
    tallies: defaultdict[int, MissTally] = defaultdict(MissTally)
    for player_id, cards in Miss.objects.filter(game__in=games).values_list(
        "game__player", "cards"
    ):
        if len(cards) == _CARDS_IN_A_SET and (needed := third_card(*cards[:2])) != cards[2]:
            tallies[player_id].misses += 1
            tallies[player_id].by_feature.update(differing_features((needed, cards[2])))
    return tallies
