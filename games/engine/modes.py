"""The modes, each made of a pattern, a dealer and a kind of hint."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from types import MappingProxyType

from .cards import DECK, Cards, Feature, values_of
from .dealers import (
    BoardByBoard,
    Dealer,
    Endless,
    FoundCards,
    FromStock,
    Puzzle,
    Scripted,
    Shuffling,
)
from .errors import UnknownMode
from .hints import CardByCard, NarrowFirst, WholeClaim
from .patterns import Chained, ChainedUltra, Completing, Ghost, Pattern, Ultra

# Each game stores this. A released mode never changes, so every earlier version still replays.
RULES_VERSION = 2
MISS_PENALTY_MS = 3000


class Ranking(Enum):
    TIME = auto()
    FINDS = auto()


@dataclass(frozen=True, eq=False)
class Mode:
    key: str
    name: str
    rule: str
    """The mode in one line, for someone who knows what a set is."""

    deck: Cards = field(default=DECK, repr=False)
    board_size: int = 12
    pattern: Pattern = field(default_factory=Pattern)
    dealer: Dealer = field(default_factory=FromStock)
    hint: CardByCard = field(default_factory=NarrowFirst)
    is_face_down: bool = False
    """Whether a card is seen only while it is picked."""

    target: int | None = None
    """The finds that end the game. Any game also ends when the dealer can offer no set."""

    time_limit_ms: int | None = None
    ranking: Ranking = Ranking.TIME
    for_beginners: bool = False
    pace: float = 1
    """How long a find takes here next to Classic. It scales the fair-play threshold."""

    length: float = 1
    """How many games of Classic one game is taken to last. It scales the goals of the levels."""

    @property
    def found_cards(self) -> FoundCards:
        return FoundCards.CHAIN if self.pattern.keeps_previous else self.dealer.found_cards

    @property
    def counts_misses(self) -> bool:
        """Cards that are picked unseen are a look at them, and no mistake."""
        return not self.is_face_down

    @property
    def ranks_by_finds(self) -> bool:
        return self.ranking is Ranking.FINDS

    def measure(self, finds: int, time_ms: int) -> int:
        """The figure by which a result is shown, averaged and charted."""
        return finds if self.ranks_by_finds else time_ms

    def best_of(self, measures: Iterable[float]) -> float | None:
        return (max if self.ranks_by_finds else min)(measures, default=None)

    def score(self, finds: int, time_ms: int) -> int:
        """One number that orders results, the best lowest."""
        if self.ranks_by_finds:
            return time_ms - finds * 10**9
        return time_ms


def gettext_noop(text: str) -> str:
    """Marks text for the translators' tools. Presenters translate it, as the engine cannot."""
    return text


_SOLID_CARDS = tuple(card for card in DECK if values_of(card)[Feature.SHADING] == 0)

_MODES = (
    Mode(
        "classic", gettext_noop("Classic"), gettext_noop("Clear all 81 cards as fast as you can.")
    ),
    Mode(
        "sprint10",
        gettext_noop("Sprint 10"),
        gettext_noop("Race to 10 sets."),
        dealer=Endless(),
        target=10,
        length=0.4,
    ),
    Mode(
        "sprint30",
        gettext_noop("Sprint 30"),
        gettext_noop("Race to 30 sets."),
        dealer=Endless(),
        target=30,
        length=1.2,
    ),
    Mode(
        "blitz",
        gettext_noop("Blitz"),
        gettext_noop("Find as many sets as you can in three minutes."),
        dealer=Endless(),
        time_limit_ms=180_000,
        ranking=Ranking.FINDS,
    ),
    Mode(
        "daily",
        gettext_noop("Daily"),
        gettext_noop("Find all six sets on the board that everyone gets today."),
        dealer=Puzzle(set_count=6),
        target=6,
        length=0.5,
    ),
    Mode(
        "junior",
        gettext_noop("Junior"),
        gettext_noop("Clear 27 solid cards, with one feature fewer to check."),
        deck=_SOLID_CARDS,
        board_size=9,
        for_beginners=True,
        pace=0.5,
        length=0.2,
    ),
    Mode(
        "chain",
        gettext_noop("Chain"),
        gettext_noop("Each set takes one card from the set before it."),
        pattern=Chained(),
        length=1.5,
    ),
    Mode(
        "ultra",
        gettext_noop("Ultra"),
        gettext_noop("Pick four cards: two pairs that need the same third card."),
        pattern=Ultra(),
        hint=CardByCard(),
        length=1.5,
    ),
    Mode(
        "puzzle",
        gettext_noop("Puzzle"),
        gettext_noop("Find every set on the board. Then the next board comes."),
        dealer=BoardByBoard(),
        pace=0.5,
        length=1.2,
    ),
    Mode(
        "shuffle",
        gettext_noop("Shuffle"),
        gettext_noop("After each set, all the cards change places."),
        dealer=Shuffling(),
        length=1.2,
    ),
    Mode(
        "memory",
        gettext_noop("Memory"),
        gettext_noop("The cards lie face down. Turn up three that make a set."),
        board_size=21,
        is_face_down=True,
        hint=CardByCard(),
        pace=2,
        length=4,
    ),
    Mode(
        "ultra9",
        gettext_noop("Ultra 9"),
        gettext_noop("Find ultras on a board of only nine cards."),
        board_size=9,
        pattern=Ultra(),
        hint=CardByCard(),
        length=2,
    ),
    Mode(
        "ultra9puzzle",
        gettext_noop("Ultra 9 Puzzle"),
        gettext_noop("Find every ultra among nine cards. Then the next board comes."),
        board_size=9,
        pattern=Ultra(),
        hint=CardByCard(),
        dealer=BoardByBoard(),
        pace=0.5,
        length=4,
    ),
    Mode(
        "ultrachain",
        gettext_noop("Ultra Chain"),
        gettext_noop("Each ultra takes two cards from the ultra before it."),
        pattern=ChainedUltra(),
        hint=CardByCard(),
        length=3,
    ),
    Mode(
        "ghost",
        gettext_noop("Ghost"),
        gettext_noop("Pick six cards: three pairs whose third cards make a set."),
        board_size=10,
        pattern=Ghost(),
        hint=CardByCard(),
        pace=2,
        length=4,
    ),
)

MODES = MappingProxyType({mode.key: mode for mode in _MODES})


def _drill(key: str, name: str, rule: str) -> Mode:
    return Mode(key, name, rule, pattern=Completing(), dealer=Scripted(), hint=WholeClaim())


_DRILLS = (
    _drill(
        "workout",
        gettext_noop("Workout"),
        gettext_noop("A little of each drill, chosen for you."),
    ),
    _drill(
        "feature",
        gettext_noop("One set"),
        gettext_noop("Each board has exactly one set. Find it."),
    ),
    _drill(
        "group",
        gettext_noop("Biggest group"),
        gettext_noop("Find the most cards that share a feature. The only set is among them."),
    ),
    _drill(
        "unlike",
        gettext_noop("Little in common"),
        gettext_noop("The only set has little in common. Take one card from each group."),
    ),
    _drill(
        "retry",
        gettext_noop("Retry"),
        gettext_noop("These boards slowed you down before. Now they wear a disguise."),
    ),
    _drill(
        "third",
        gettext_noop("Third card"),
        gettext_noop("Pick the card that makes a set with the two that are given."),
    ),
)

# They are kept apart from `MODES`, whose members each have a tile, stats and leaderboards.
DRILLS = MappingProxyType({mode.key: mode for mode in _DRILLS})
ALL_MODES = MappingProxyType(MODES | DRILLS)


def get_mode(key: str) -> Mode:
    try:
        return MODES[key]
    except KeyError:
        raise UnknownMode(
            f"There is no mode {key[:20]!r}. The modes are {', '.join(MODES)}."
        ) from None
