"""Whatever happens to games and players, what is shown equals a recomputation from the games."""

from datetime import timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from accounts import services as accounts
from accounts.models import User
from games.engine import get_mode
from games.models import Game, Period
from games.selectors.leaderboards import Leaderboard, personal_bests, profile_rows, recent_results
from games.services import moderation
from games.services.guests import adopt_guest
from games.services.verification import check_bests
from tests.factories import UserFactory
from tests.games.services.support import hint
from tests.playing import abandon, begin, finish

MODES = ("sprint10", "blitz", "daily")
ZONE = "Asia/Kolkata"


class World:
    """Each step acts on a random subject, and says whether it found one."""

    def __init__(self, random, clock):
        self.random, self.clock = random, clock
        self.admin = UserFactory(admin=True)
        UserFactory.create_batch(3)

    def pick(self, rows):
        keys = list(rows.order_by("pk").values_list("pk", flat=True))
        return rows.filter(pk__in=self.random.sample(keys, min(len(keys), 1)))

    def member(self, **filters):
        return self.pick(User.objects.filter(kind="member", is_staff=False, **filters))

    def play(self, player=None, paces=(100, 1000, 1000, 2000)):
        player = player or self.member(is_active=True).first() or UserFactory()
        self.clock.advance(hours=self.random.choice((0, 0, 0, 7, 50)))
        mode = self.random.choice(MODES[:2] if player.is_guest else MODES)
        game, luck = begin(player, mode), self.random.random()
        if luck < 0.1:
            hint(game)
        if luck > 0.9:
            return abandon(game)
        # Few paces, so that results tie.
        find_ms = self.random.choice((40_000, 50_000, 70_000) if mode == "blitz" else paces)
        return finish(game, self.clock, find_ms)

    def play_too_fast(self):
        return finish(begin(self.member().first(), "sprint10"), self.clock, 100)

    def void(self):
        return moderation.void(self.pick(Game.objects.filter(bests__period="all")), self.admin, "-")

    def restore(self):
        return moderation.restore(self.pick(Game.objects.filter(void=True)), self.admin, "-")

    def approve(self):
        return moderation.approve(self.pick(Game.objects.filter(held=True)), self.admin, "-")

    def delete_game(self):
        game = self.pick(Game.objects.filter(bests__period="all")).first()
        moderation.delete_games(Game.objects.filter(pk=game and game.pk))
        return game

    def play_as_guest(self):
        return self.play(UserFactory(guest=True), paces=(900, 1000))

    def adopt(self):
        if guest := self.pick(User.objects.filter(kind="guest")).first():
            adopt_guest(guest, self.member().get())
        return guest

    def ban(self):
        return accounts.ban(self.member(is_active=True), self.admin, "-")

    def unban(self):
        return accounts.unban(self.member(is_active=False), self.admin, "-")

    def switch_privacy(self):
        player = self.member().get()
        player.is_private = not player.is_private
        player.save(update_fields=["is_private"])
        return player

    def delete_player(self):
        accounts.delete_player(self.member().get().pk)
        return UserFactory()


STEPS = (
    *[World.play] * 5,
    World.play_too_fast,
    World.play_as_guest,
    World.void,
    World.void,
    World.restore,
    World.approve,
    World.delete_game,
    World.adopt,
    World.ban,
    World.unban,
    World.switch_privacy,
    World.delete_player,
)


def day_of(moment):
    return moment.astimezone(ZoneInfo(ZONE)).date()


def counting_games():
    """Best first, with no help from the stored scores, days or bests."""
    games = [
        game
        for game in Game.objects.select_related("player")
        if game.status == "finished" and not (game.practice or game.held or game.void)
    ]
    return sorted(games, key=lambda game: (-game.turn, game.time_ms, game.ended_at, game.pk))


def expected_board(games, mode, period, day):
    monday = day - timedelta(days=day.weekday())
    spans = {"day": [day], "week": [monday + timedelta(days=n) for n in range(7)], "all": None}
    span, bests = spans["day" if mode == "daily" else period], {}
    for game in games:
        player = game.player
        is_shown = player.kind != "guest" and player.is_active and not player.is_private
        if is_shown and game.mode == mode and (span is None or day_of(game.ended_at) in span):
            bests.setdefault(player.pk, game.pk)
    return {player: (rank, game) for rank, (player, game) in enumerate(bests.items(), 1)}


def place(standing):
    return standing and (standing.rank, standing.best.game_id)


def check_boards(games, days):
    boards = {
        Leaderboard.of(get_mode(mode), period, day): (mode, period, day)
        for mode in MODES
        for period in Period
        for day in days
    }
    for board, key in boards.items():
        expected = expected_board(games, *key)
        assert {row.best.player_id: place(row) for row in board.page(1)[0]} == expected
        assert {player: place(board.standing_of(player)) for player in expected} == expected


def check_players(games, today):
    for player in User.objects.filter(is_staff=False):
        theirs = [game for game in games if game.player == player]
        bests = {game.mode: game for game in reversed(theirs)}
        assert personal_bests(player) == bests
        assert {
            row.best.game: place(row.standing) for row in profile_rows(player) if not row.best.run
        } == {
            game: expected_board(games, mode, "all", today).get(player.pk)
            for mode, game in bests.items()
        }
        assert recent_results(player, 99) == sorted(theirs, key=lambda game: -game.pk)
        assert check_bests(player.pk) == []


@pytest.mark.sample("0")
@pytest.mark.parametrize("seed", range(3))
def test_boards_ranks_profiles_and_bests_agree_after_every_step(db, clock, settings, seed):
    settings.TIME_ZONE = ZONE
    random, days, applied = Random(seed), set(), set()
    world = World(random, clock)
    for count, step in enumerate([*[World.play] * 4, *random.choices(STEPS, k=200)]):
        if count >= 40 and applied == set(STEPS):
            break
        if step(world):
            applied.add(step)
        games, today = counting_games(), day_of(timezone.now())
        days |= {today}
        check_boards(games, days)
        check_players(games, today)
    assert applied == set(STEPS)
