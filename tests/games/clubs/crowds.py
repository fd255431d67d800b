"""A large club, made quickly by copying one pupil's game. The benchmarks use it too."""

from copy import copy
from datetime import timedelta
from typing import NamedTuple
from uuid import uuid4

from django.db import transaction
from django.test import Client
from django.utils import timezone

from games.challenges.models import Attempt, Entry
from games.clubs.models import Membership, Round
from games.clubs.selectors.progress import page_about
from games.clubs.services.pupils import enrol
from games.models import Best, Board, Find, Game, Period
from tests.games.clubs.factories import MembershipFactory
from tests.games.clubs.rounds import begin_round, new_round
from tests.playing import find


class Crowd(NamedTuple):
    teacher: Membership
    round: Round
    pupils: list[Membership]
    """By name, which is also from the quickest to the slowest."""

    latecomers: list[Membership]
    """Pupils who have not played."""


def _copy(row, **changes):
    row = copy(row)
    row.pk = None
    vars(row).update(changes)
    return row


@transaction.atomic
def crowd(size, latecomers=0):
    """A club of `size` with its teacher. Its pupils have a result in its round, and a best."""
    teacher = MembershipFactory(is_organiser=True, player__username=f"teacher-{uuid4().hex[:8]}")
    club, round_ = teacher.club, new_round(teacher)
    everyone = enrol(club, [f"Pupil {number}" for number in range(1, size)])
    club.memberships.update(joined_at=timezone.now() - timedelta(days=1))
    pupils, late = everyone[: size - 1 - latecomers], everyone[size - 1 - latecomers :]
    model = begin_round(pupils[0], round_)
    while model.is_running:
        find(model)
    moves = {kind: list(kind.objects.filter(game=model)) for kind in (Board, Find)}
    games = Game.objects.bulk_create(
        _copy(model, uuid=uuid4(), player_id=pupil.player_id, held=False, score=ms, time_ms=ms)
        for ms, pupil in zip(range(20_000, 10**6, 10), pupils, strict=False)
    )
    model.entry.delete()
    model.delete()
    for kind, rows in moves.items():
        kind.objects.bulk_create(_copy(row, game_id=game.pk) for game in games for row in rows)
    challenge = round_.challenge
    Attempt.objects.bulk_create(Attempt(game=game, challenge=challenge) for game in games)
    Entry.objects.bulk_create(
        Entry(challenge=challenge, player_id=game.player_id, game=game, started_at=game.started_at)
        for game in games
    )
    Best.objects.bulk_create(
        Best(
            **{name: getattr(game, name) for name in ("player_id", "mode", "score", "ended_at")},
            game=game,
            period=Period.ALL,
            starts_on=Period.ALL.start(game.day),
            listed=False,
        )
        for game in games
    )
    return Crowd(teacher, round_, pupils, late)


def _session(member):
    client = Client()
    client.force_login(member.player)
    return client.session.session_key


@transaction.atomic
def on_a_server(size, latecomers):
    """A crowd's sessions and paths. Each latecomer has two sets left to find."""
    made, seats = crowd(size, latecomers), []
    for pupil in made.latecomers:
        game = begin_round(pupil, made.round)
        for _ in range(8):
            find(game)
        seats.append((_session(pupil), game.get_absolute_url()))
    return {
        "teacher": _session(made.teacher),
        "pupil": _session(made.pupils[-1]),
        "club": made.teacher.club.get_absolute_url(),
        "round": made.round.get_absolute_url(),
        "member": page_about(made.pupils[-1]),
        "seats": seats,
    }
