"""The rules of Set, as immutable values with no clock, database or global randomness.

A **card** has one value each of four features: number, shape, shading and colour. Its **code** is
those values as four digits 0-2, and here a card is the integer `int(code, 3)`. A **set** is three
different cards in which each feature is all the same or all different, so any two cards fix their
**third card**. The **board** is the face-up cards, each in a slot. A **claim** is the cards that a
player submits. A **table** is a whole position: claiming on it gives the next table or a refusal.
"""

from .ahead import Ahead, cards_ahead
from .cards import (
    DECK,
    Card,
    Cards,
    Feature,
    code_of,
    differing_features,
    is_set,
    parse_code,
    third_card,
    values_of,
)
from .dealers import FoundCards, Script
from .detection import Sets, find_sets
from .disguises import disguised
from .errors import (
    AlreadyFound,
    GameOver,
    MalformedClaim,
    MalformedDeck,
    NotACard,
    NotASet,
    NotOnBoard,
    RuleError,
    UnknownMode,
)
from .faults import BrokenChain, Clash, ClashingThirds, Fault, NoPairing, paired_up
from .modes import ALL_MODES, DRILLS, MISS_PENALTY_MS, MODES, RULES_VERSION, Mode, Ranking, get_mode
from .shuffling import seeded, shuffled
from .table import Table, deal, deal_script

__all__ = [
    "ALL_MODES",
    "DECK",
    "DRILLS",
    "MISS_PENALTY_MS",
    "MODES",
    "RULES_VERSION",
    "Ahead",
    "AlreadyFound",
    "BrokenChain",
    "Card",
    "Cards",
    "Clash",
    "ClashingThirds",
    "Fault",
    "Feature",
    "FoundCards",
    "GameOver",
    "MalformedClaim",
    "MalformedDeck",
    "Mode",
    "NoPairing",
    "NotACard",
    "NotASet",
    "NotOnBoard",
    "Ranking",
    "RuleError",
    "Script",
    "Sets",
    "Table",
    "UnknownMode",
    "cards_ahead",
    "code_of",
    "deal",
    "deal_script",
    "differing_features",
    "disguised",
    "find_sets",
    "get_mode",
    "is_set",
    "paired_up",
    "parse_code",
    "seeded",
    "shuffled",
    "third_card",
    "values_of",
]
