"""Fills a benchmark's database. Runs inside the instance's own `shell`; see `players.seed`."""

from datetime import timedelta
from random import Random
from uuid import uuid4

from django.db import connection, transaction
from django.db.models import Max
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.clubs.models import Club
from games.demo.careers import HISTORY
from games.demo.training import Story, add_trainee_games
from games.engine import get_mode
from games.models import Best, Board, Find, Game, Hint, Miss, Period, RankedBy, Summary
from games.services.bests import refresh_bests
from games.training.models import Drill
from tests import playing
from tests.careers import add_games
from tests.factories import PASSWORD, UserFactory

CLASSIC = [get_mode("classic")]
# The rest of a longer history is copies, which are far quicker to make.
MOST_SIMULATED = 500


def _session(player):
    client = Client()
    client.force_login(player)
    return client.session.session_key


def _member(games, random):
    player = User.objects.create_user(f"member-{uuid4().hex[:12]}")
    add_games(player, min(games, MOST_SIMULATED), CLASSIC, random)
    _lengthen_history(player, games)
    return player


def _lengthen_history(player, games):
    """Copy the player's games, but for Dailies, to earlier weeks until there are that many."""
    weeks = HISTORY.days // 7
    pattern = player.games.filter(daily_date=None).order_by("pk")[:MOST_SIMULATED]
    while (missing := games - player.games.count()) > 0:
        copies = list(pattern[:missing])
        originals, weeks = [game.pk for game in copies], weeks + 4
        offset = Game.objects.aggregate(last=Max("pk"))["last"] + 1 - originals[0]
        for game in copies:
            game.pk, game.uuid = game.pk + offset, uuid4()
            for moment in ("created_at", "started_at", "ended_at", "day"):
                setattr(game, moment, getattr(game, moment) - timedelta(weeks=weeks))
        Game.objects.bulk_create(copies)
        for model in (Board, Find, Miss, Hint, Summary, Drill):
            _copy_rows(model, originals, offset)
        refresh_bests(player.pk, copies)


def _copy_rows(model, games, offset):
    table = model._meta.db_table
    fields = [field for field in model._meta.fields if field.name not in {"id", "game"}]
    columns = ", ".join(connection.ops.quote_name(field.column) for field in fields)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} (game_id, {columns}) SELECT game_id + {offset}, {columns} "
            f"FROM {table} WHERE game_id IN ({', '.join(map(str, games))})"
        )


@transaction.atomic
def members(count, games):
    """Sessions of players who have `games` Classic games each."""
    random = Random(count)
    return [_session(_member(games, random)) for _ in range(count)]


@transaction.atomic
def trainee(games):
    """The session of a player who drills a weakness, so that their Train page is full."""
    player = User.objects.create_user(f"trainee-{games}")
    simulated = min(games, MOST_SIMULATED)
    list(add_trainee_games(player, simulated, Story.KEEPS_A_WEAKNESS, Random(0)))
    _lengthen_history(player, games)
    return _session(player)


@transaction.atomic
def club(size, games):
    """An organiser's session and their club's path. Each member has `games` of Sprint 10."""
    random, made = Random(size), Club.objects.create(name="Class")
    for place in range(size):
        player = User.objects.create_user(f"member-{uuid4().hex[:12]}")
        add_games(player, games, [get_mode("sprint10")], random)
        made.memberships.create(
            player=player, is_organiser=place == size - 1, joined_at=timezone.now() - HISTORY * 2
        )
    return _session(player), made.get_absolute_url()


def last_ranked():
    bests = Best.objects.filter(mode="classic", period=Period.ALL, ranked_by=RankedBy.SINGLE)
    return _session(bests.latest("score").player)


@transaction.atomic
def mid_game(count, studious_one_in, games):
    """Players part of the way through a game, so that games end all through a short run."""
    random, seats = Random(count), []
    for index in range(count):
        player = _member(0 if index % studious_one_in else games, random)
        game = playing.begin(player)
        for _ in range(random.randrange(22)):
            playing.find(game)
        seats.append((_session(player), game.get_absolute_url()))
    return seats


@transaction.atomic
def admin_of(games):
    """Pad the table of games with copies, since the admin's list reads no other."""
    originals = list(Game.objects.all()[:1000])
    while Game.objects.count() < games:
        for game in originals:
            game.pk, game.uuid = None, uuid4()
        Game.objects.bulk_create(originals)
    return _session(User.objects.create_superuser("bench-admin"))


@transaction.atomic
def devotee_and_gone_guests(games, guests):
    random, long_ago = Random(games), timezone.now() - timedelta(days=365)
    for guest in UserFactory.create_batch(guests, guest=True, date_joined=long_ago):
        add_games(guest, 1, CLASSIC, random)
    Game.objects.update(created_at=long_ago)
    devotee = _member(games, random)
    devotee.set_password(PASSWORD)
    devotee.save()
    return {
        "devotee": devotee.username,
        "best_game": devotee.bests.get(period=Period.ALL, ranked_by=RankedBy.SINGLE).game_id,
        "admin": UserFactory(admin=True).username,
    }
