"""A few challenges among simulated players."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from random import Random

from django.utils import timezone

from accounts.locks import locked
from accounts.models import User
from games import days
from games.challenges.models import Attempt, Challenge, Entry
from games.challenges.occasion import Challenging
from games.engine import shuffled
from games.models import Game
from games.occasions import free_modes

from .careers import MARGIN, first_skill, save
from .simulation import Records, simulate

_MOST_CHALLENGES = 4
_MOST_ON_A_TABLE = 5
_GAMES_FOR_A_CHALLENGE = 200


def table_sizes(players: int, games: int) -> list[int]:
    """One for each challenge that a run of this size has."""
    count = min(_MOST_CHALLENGES, games // _GAMES_FOR_A_CHALLENGE) if players > 1 else 0
    return [min(players, _MOST_ON_A_TABLE)] * count


def add_challenges(players: list[User], sizes: list[int], random: Random) -> Iterator[int]:
    """Each is a day older than the last. Yields its number of games once they are saved."""
    for ago, (size, mode) in enumerate(zip(sizes, free_modes(), strict=False), 1):
        friends = random.sample(players, size)
        challenge = Challenge.objects.create(
            maker=friends[0],
            mode=mode.key,
            deck=shuffled(mode.deck, random.randrange),
            seed=random.getrandbits(63),
            created_at=timezone.now() - ago * days.DAY - MARGIN,
        )
        for order, player in enumerate(friends):
            enter(challenge, player, Challenging(), challenge.created_at + order * MARGIN, random)
        yield size


def enter(
    challenge: Challenge, player: User, occasion: Challenging, start: datetime, random: Random
) -> None:
    """Play and save a first attempt."""
    game = Game(
        player=player,
        mode=challenge.mode,
        occasion=occasion.key,
        practice=True,
        deck=challenge.deck,
        seed=challenge.seed,
    )
    records = Records()
    simulate(game, start, replace(first_skill(random), quit_rate=0), random, records)
    with locked(player.pk):
        save(player, records)
        Attempt.objects.create(game=game, challenge=challenge)
        Entry.objects.create(
            challenge=challenge,
            player=player,
            game=game,
            started_at=start,
            had_help=bool(records.hints),
        )
