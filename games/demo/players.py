"""Simulated players with months of games, to show an instance off and to measure it."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import count
from random import Random

from django.contrib.auth.hashers import make_password
from django.db.models.functions import Lower
from django.utils import timezone

from accounts.models import User
from accounts.services import delete_player
from config.common.turns import in_turns
from games import days
from games.engine import MODES, Feature, Mode, shuffled
from games.models import Board, Find, Game, Hint, Miss
from games.occasions import usual_occasion
from games.services.bests import refresh_bests
from games.services.locks import locked

from .simulation import Records, Skill, simulate

HISTORY = timedelta(days=150)
# This is longer than any simulated game, so that none ends in the future.
_MARGIN = timedelta(hours=2)
# Saving more at once would keep real players waiting.
_GAMES_A_BATCH = 25
_ANIMALS = ("otter", "heron", "lynx", "gecko", "wren", "marten", "ibis", "newt", "tapir", "stoat")


def add_players(players: int, games: int, random: Random) -> Iterator[int]:
    """Share `games` unevenly among new players. Yields the size of each batch once it is saved."""
    names = _free_names()
    keenness = [random.lognormvariate(0, 0.7) for _ in range(players)]
    shares = [1 if index < games else 0 for index in range(players)]
    for index in random.choices(range(players), keenness, k=games - sum(shares)):
        shares[index] += 1
    for share in shares:
        player = User.objects.create(
            username=next(names),
            password=make_password(None),
            kind=User.Kind.SIMULATED,
            date_joined=timezone.now() - HISTORY - _MARGIN,
        )
        yield from add_games(player, share, list(MODES.values()), random)


def add_games(player: User, games: int, modes: list[Mode], random: Random) -> Iterator[int]:
    """Give a new player a history in which they improve, try every mode and favour the first."""
    for records in _batches(player, games, modes, random):
        _save(player, records)
        yield len(records.games)


def _batches(player: User, games: int, modes: list[Mode], random: Random) -> Iterator[Records]:
    first_skill = Skill(
        find_ms=random.uniform(3500, 12_000),
        miss_rate=random.uniform(0.01, 0.08),
        hint_rate=0.002,
        quit_rate=0.002,
        blind_feature=random.choice([None, None, *Feature]),
    )
    latest = timezone.now() - _MARGIN
    ages = sorted((random.random() ** 1.5 for _ in range(games)), reverse=True)
    weights = [len(modes), *[1] * (len(modes) - 1)]
    untried = random.sample(modes, len(modes))
    dailies: set[tuple[Mode, date]] = set()

    for first in range(0, games, _GAMES_A_BATCH):
        records = Records()
        for index, age in enumerate(ages[first : first + _GAMES_A_BATCH], first):
            start = latest - age * HISTORY
            mode = untried.pop() if untried else random.choices(modes, weights)[0]
            if mode.is_daily and (mode, days.day_of(start)) in dailies:
                mode = modes[0]
            dailies.add((mode, days.day_of(start)))
            skill = replace(first_skill, find_ms=first_skill.find_ms * _learning(index))
            simulate(_deal(player, mode, start, random), start, skill, random, records)
        yield records


def _learning(games_played: int) -> float:
    return 0.4 + 0.6 / (1 + games_played / 80)


def _deal(player: User, mode: Mode, start: datetime, random: Random) -> Game:
    occasion = usual_occasion(mode)
    game = Game(player=player, mode=mode.key, occasion=occasion.key)
    if mode.is_daily:
        game.daily_date = days.day_of(start)
        game.deck, game.seed, game.script = occasion.deal(game)
    else:
        game.deck, game.seed = shuffled(mode.deck, random.randrange), random.getrandbits(63)
    return game


def _save(player: User, records: Records) -> None:
    with locked(player.pk):
        Game.objects.bulk_create(records.games)
        Board.objects.bulk_create(records.boards)
        Find.objects.bulk_create(records.finds)
        Miss.objects.bulk_create(records.misses)
        Hint.objects.bulk_create(records.hints)
        refresh_bests(player.pk, records.games)


def _free_names() -> Iterator[str]:
    taken = set(
        User.objects.filter(username__istartswith="sim-").values_list(Lower("username"), flat=True)
    )
    names = (f"sim-{animal}-{number}" for number in count(1) for animal in _ANIMALS)
    return (name for name in names if name not in taken)


def remove_players() -> int:
    simulated = list(User.objects.filter(kind=User.Kind.SIMULATED).values_list("pk", flat=True))
    for player_id in in_turns(simulated):
        delete_player(player_id)
    return len(simulated)
