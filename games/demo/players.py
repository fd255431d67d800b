"""Simulated players with months of games, to show an instance off and to measure it."""

from collections.abc import Iterator
from itertools import count, cycle
from random import Random

from django.contrib.auth.hashers import make_password
from django.db.models.functions import Lower
from django.utils import timezone

from accounts.models import User
from accounts.services import delete_player
from accounts.signals import StillNeeded
from config.common.pacing import paced
from games.challenges.upkeep import remove_deserted_challenges
from games.clubs.services.rounds import remove_deserted_rounds

from .careers import HISTORY, MARGIN
from .challenges import add_challenges, table_sizes
from .clubs import add_club, remove_clubs, round_size
from .training import Story, add_trainee_games

_ANIMALS = ("otter", "heron", "lynx", "gecko", "wren", "marten", "ibis", "newt", "tapir", "stoat")


def add_players(players: int, games: int, random: Random) -> Iterator[int]:
    """Share `games` unevenly among new players. Yields the size of each batch once it is saved."""
    names = _free_names()
    tables = table_sizes(players, games)
    entrants = round_size(players, games)
    games -= sum(tables) + entrants
    added = []
    keenness = [random.lognormvariate(0, 0.7) for _ in range(players)]
    shares = [1 if index < games else 0 for index in range(players)]
    for index in random.choices(range(players), keenness, k=games - sum(shares)):
        shares[index] += 1
    # The keenest comes first, and has the fullest story.
    for share, story in zip(sorted(shares, reverse=True), cycle(Story)):
        player = User.objects.create(
            username=next(names),
            password=make_password(None),
            kind=User.Kind.SIMULATED,
            date_joined=timezone.now() - HISTORY - MARGIN,
        )
        added.append(player)
        yield from add_trainee_games(player, share, story, random)
    yield from add_challenges(added, tables, random)
    if players > 1:
        yield from add_club(added, entrants, random)


def _free_names() -> Iterator[str]:
    taken = set(
        User.objects.filter(username__istartswith="sim-").values_list(Lower("username"), flat=True)
    )
    names = (f"sim-{animal}-{number}" for number in count(1) for animal in _ANIMALS)
    return (name for name in names if name not in taken)


def remove_players() -> int:
    """If one is the last organiser of real pupils, the rest go and `StillNeeded` is raised."""
    simulated = list(User.objects.filter(kind=User.Kind.SIMULATED).values_list("pk", flat=True))
    remove_clubs()
    reasons = []
    for player_id in paced(simulated):
        try:
            delete_player(player_id)
        except StillNeeded as refusal:
            reasons.append(str(refusal))
    remove_deserted_rounds()
    remove_deserted_challenges()
    if reasons:
        raise StillNeeded(" ".join(reasons))
    return len(simulated)
