"""One simulated player's months of games, played in order and saved a batch at a time."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta
from random import Random

from django.utils import timezone

from accounts.locks import locked
from accounts.models import User
from config.common.pacing import paced
from games import days
from games.daily.deals import DAILY
from games.engine import Mode, shuffled
from games.models import Board, Find, Game, Hint, Miss
from games.occasions import RELAXED, usual_occasion
from games.services.bests import refresh_bests
from games.services.summaries import summarise
from games.training.models import Drill

from .simulation import Records, Skill, simulate

HISTORY = timedelta(days=150)
# This is longer than any simulated game, so that none ends in the future.
MARGIN = timedelta(hours=2)
# How readily a set is seen in which the player's weak feature differs, against any other.
WEAK_WEIGHT = 0.4
# A batch is saved under the write lock, so it must be short enough to keep no player waiting.
_GAMES_A_BATCH = 10


def first_skill(random: Random) -> Skill:
    return Skill(
        find_ms=random.uniform(3500, 12_000),
        miss_rate=random.uniform(0.01, 0.08),
        hint_rate=0.002,
        quit_rate=0.002,
    )


def start_times(games: int, random: Random) -> list[datetime]:
    """Oldest first, and closer together towards the present."""
    latest = timezone.now() - MARGIN
    return sorted(latest - random.random() ** 1.5 * HISTORY for _ in range(games))


def in_batches(starts: list[datetime]) -> Iterator[list[datetime]]:
    for first in paced(range(0, len(starts), _GAMES_A_BATCH)):
        yield starts[first : first + _GAMES_A_BATCH]


class Career:
    """A player who gets faster with each game, tries every mode and favours the first."""

    def __init__(self, player: User, modes: list[Mode], skill: Skill, random: Random) -> None:
        self.player, self.modes, self.skill, self.random = player, modes, skill, random
        self.games_played = 0
        self._untried = random.sample(modes, len(modes))
        self._dailies: set[tuple[Mode, date]] = set()

    @property
    def current_skill(self) -> Skill:
        learning = 0.4 + 0.6 / (1 + self.games_played / 80)
        return replace(self.skill, find_ms=self.skill.find_ms * learning)

    def play(self, start: datetime, records: Records) -> None:
        game = self._deal(self._next_mode(days.day_of(start)), start)
        simulate(game, start, self.current_skill, self.random, records)
        self.games_played += 1

    def _next_mode(self, day: date) -> Mode:
        modes = self.modes
        weights = [len(modes), *[1] * (len(modes) - 1)]
        mode = self._untried.pop() if self._untried else self.random.choices(modes, weights)[0]
        if mode is DAILY and (mode, day) in self._dailies:
            mode = modes[0]
        self._dailies.add((mode, day))
        return mode

    def _deal(self, mode: Mode, start: datetime) -> Game:
        occasion, random = usual_occasion(mode), self.random
        # Once they have tried every mode, they come back to the easy one for a rest.
        if mode.for_beginners and self.games_played >= len(self.modes) > 1:
            occasion = RELAXED
        game = Game(player=self.player, mode=mode.key, occasion=occasion.key)
        game.practice = not occasion.periods
        if mode is DAILY:
            game.daily_date = days.day_of(start)
            game.deck, game.seed, game.script = occasion.deal(game)
        else:
            game.deck, game.seed = shuffled(mode.deck, random.randrange), random.getrandbits(63)
        return game


def save(player: User, records: Records) -> None:
    with locked(player.pk):
        Game.objects.bulk_create(records.games)
        Board.objects.bulk_create(records.boards)
        Find.objects.bulk_create(records.finds)
        Miss.objects.bulk_create(records.misses)
        Hint.objects.bulk_create(records.hints)
        Drill.objects.bulk_create(records.drills)
        summarise(records.games)
        refresh_bests(player.pk, records.games)
