"""A simulated player's game, played in memory through the real engine and transitions."""

from dataclasses import dataclass, field
from datetime import datetime
from math import comb, prod
from random import Random

from games.engine import Cards, Feature, Table, differing_features
from games.engine.method import SET_SIZE
from games.models import Board, Find, Game, Hint, Miss
from games.models.game import MILLISECOND
from games.services import transitions
from games.training.models import Drill
from games.training.selectors.evidence import COACHED_MODES

_SLOWEST_FIND_MS = 90_000
# A board with this many average sets takes the player's typical find time.
_TYPICAL_SETS = 2


@dataclass(frozen=True)
class Skill:
    find_ms: float
    """The typical find time in Classic."""

    miss_rate: float = 0
    hint_rate: float = 0
    quit_rate: float = 0
    """The rates are for each board."""

    weights: tuple[float, ...] = (1,) * len(Feature)
    """For each feature, how readily a set is seen if that feature differs in it."""

    races: bool = False
    """Whether the weights decide how long a search takes, as well as which set is taken."""

    def ease(self, cards: Cards) -> float:
        return prod(self.weights[feature] for feature in differing_features(cards))


@dataclass
class Records:
    """Unsaved rows."""

    games: list[Game] = field(default_factory=list)
    boards: list[Board] = field(default_factory=list)
    finds: list[Find] = field(default_factory=list)
    misses: list[Miss] = field(default_factory=list)
    hints: list[Hint] = field(default_factory=list)
    drills: list[Drill] = field(default_factory=list)


def simulate(game: Game, start: datetime, skill: Skill, random: Random, records: Records) -> None:
    """Play an unsaved game to its end, and add its rows to `records`."""
    game.created_at = game.started_at = start
    game.deadline_ms = game.rules.time_limit_ms
    transitions.reset_expiry(game, start)
    table = game.first_table()
    records.games.append(game)
    records.boards.append(Board.of(game, table))

    at_ms = 0
    while game.is_running:
        at_ms += _search_ms(table, skill, random)
        now = start + at_ms * MILLISECOND
        if transitions.expire(game, now):
            break
        claim_id = f"sim-{game.turn}-{game.miss_count}"
        if random.random() < skill.quit_rate:
            transitions.abandon(game, now)
        elif random.random() < skill.miss_rate and (wrong := _wrong_cards(table, random)):
            records.misses.append(transitions.count_miss(game, wrong, claim_id, at_ms))
            transitions.reset_expiry(game, now)
        else:
            cards = random.choices(table.sets, list(map(skill.ease, table.sets)))[0]
            if random.random() < skill.hint_rate:
                narrowing = game.rules.hint.narrowing(table)
                shown = (None,) if narrowing else game.rules.hint.next_cards(table, ())
                lead = set(narrowing.claim if narrowing else shown)
                cards = next(claim for claim in table.sets if lead <= set(claim))
                records.hints += [
                    Hint(game=game, turn=game.turn, card=card, at_ms=at_ms) for card in shown
                ]
                transitions.make_practice(game)
            records.finds.append(transitions.count_find(game, cards, claim_id, at_ms))
            table = table.claim(cards)
            records.boards.append(Board.of(game, table))
            if table.is_over:
                transitions.finish(game, now)


def _search_ms(table: Table, skill: Skill, random: Random) -> int:
    """Log-normal, and longer where there are fewer sets to see or more cards to a claim."""
    mode = table.mode
    if skill.races and (table.script or mode.key in COACHED_MODES):
        hardness = _race_hardness(table, skill)
    else:
        cards = 1 if mode.pattern.size == SET_SIZE else mode.pattern.size
        hardness = mode.pace * cards * (3 / len(table.sets)) ** 0.4
    return min(
        _SLOWEST_FIND_MS, 300 + round(skill.find_ms * hardness * random.lognormvariate(0, 0.6))
    )


def _race_hardness(table: Table, skill: Skill) -> float:
    """Every set on the board may be seen first, so the time falls as their ease adds up."""
    # A feature differs in two sets out of three.
    average_ease = prod((1 + 2 * weight) / 3 for weight in skill.weights)
    # A drill's small board has fewer pairs to try.
    pairs = min(1, comb(len(table.cards), 2) / comb(12, 2)) if table.script else 1
    return pairs * _TYPICAL_SETS * average_ease / sum(map(skill.ease, table.sets))


def _wrong_cards(table: Table, random: Random) -> Cards:
    """A blind guess, or nothing if the guess happens to be right or would be no miss."""
    if not table.mode.counts_misses:
        return ()
    pattern, given = table.mode.pattern, table.given
    others = [card for card in table.cards + table.previous if card not in given]
    cards = tuple(sorted((*given, *random.sample(others, pattern.size - len(given)))))
    return cards if pattern.faults(table.previous, cards) else ()
