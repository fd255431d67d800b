from datetime import UTC, date, datetime, timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from games.daily.models import DailyDeal
from games.daily.presenters.result import present_status
from games.engine import MODES, get_mode
from games.models import Best, Game, Hint
from games.services import verification
from games.services.lifecycle import new_game
from tests.factories import UserFactory
from tests.games.services.support import hint, pause, resume, stored_rows
from tests.playing import abandon, begin, find, finish, miss, play


def verify(*options):
    out = StringIO()
    call_command("verify_games", *options, stdout=out)
    return out.getvalue()


def mismatches(*options):
    out = StringIO()
    with pytest.raises(CommandError) as failure:
        call_command("verify_games", *options, stdout=out)
    lines = [line for line in out.getvalue().splitlines() if not line.startswith("Rebuilt")]
    assert f"Mismatches: {len(lines)}." in str(failure.value)
    return lines


def change(game, **fields):
    Game.objects.filter(pk=game.pk).update(**fields)


def test_honest_games_of_every_kind_pass_and_are_left_alone(player, clock, monkeypatch):
    monkeypatch.setattr(verification, "GAMES_A_BATCH", 5)
    for mode in MODES:
        game = begin(player, mode)
        miss(game)
        finish(game, clock, 20_000)
    practice = begin(player, "junior")
    hint(practice)
    pause(practice)
    clock.advance(minutes=5)
    resume(practice)
    finish(practice, clock)
    finish(begin(player, "daily", date(2026, 2, 1)), clock)
    abandon(begin(player))
    find(begin(player, "blitz"))
    new_game(player, get_mode("chain"))
    before = stored_rows()
    assert verify() == f"Checked {len(MODES) + 5} games and the bests of 1 players: no mismatch.\n"
    assert stored_rows() == before


def first_board(game):
    return game.boards.get(turn=0)


TAMPERING = [
    ("junior", "its result is not", lambda game: change(game, time_ms=1)),
    ("junior", "its result is not", lambda game: change(game, score=1)),
    ("junior", "its last find is at 1 ms", lambda game: change(game, last_find_ms=1)),
    ("junior", "it counts 0 misses", lambda game: change(game, miss_count=0)),
    ("junior", "it counts 99 finds", lambda game: change(game, turn=99)),
    ("junior", "do not replay", lambda game: change(game, deck=game.deck[::-1])),
    ("junior", "no rules are known", lambda game: change(game, rules_version=99)),
    ("junior", "no rules are known", lambda game: change(game, mode="poker")),
    ("junior", "its day is not", lambda game: change(game, day=date(2026, 1, 1))),
    ("junior", "is not practice", lambda game: change(game, paused_ms=5)),
    ("junior", "do not fill", lambda game: change(game, started_at=game.started_at - timedelta(1))),
    ("junior", "board contradicts", lambda game: change(game, status="abandoned", score=None)),
    (
        "junior",
        "is not practice",
        lambda game: Hint.objects.create(game=game, turn=0, card=0, at_ms=0),
    ),
    ("junior", "does not follow", lambda game: game.finds.filter(turn=1).update(find_ms=1)),
    ("junior", "does not follow", lambda game: game.finds.update(turn=F("turn") + 100)),
    ("junior", "do not replay", lambda game: game.finds.update(cards=game.misses.get().cards)),
    ("junior", "cannot be read", lambda game: game.finds.update(cards="0000 9999")),
    ("junior", "board 0 is not", lambda game: game.boards.filter(turn=0).update(sets=())),
    ("junior", "but stores", lambda game: game.boards.filter(turn=game.turn).delete()),
    ("junior", "is no miss", lambda game: game.misses.update(cards=first_board(game).sets[0])),
    ("junior", "is no miss", lambda game: game.misses.update(cards=game.deck[-3:])),
    ("blitz", "time limit of 177000 ms", lambda game: change(game, deadline_ms=180_000)),
    ("blitz", "do not replay", lambda game: change(game, seed=1)),
    ("daily", "not the deal that everyone had", lambda game: DailyDeal.objects.update(seed=1)),
    ("daily", "not finished on its own day", lambda game: change(game, day=date(2026, 3, 12))),
]


@pytest.mark.parametrize(("mode", "words", "tamper"), TAMPERING)
def test_a_changed_record_is_reported_under_its_own_game(player, clock, mode, words, tamper):
    abandon(begin(player))
    game = begin(player, mode)
    miss(game)
    tamper(finish(game, clock, 20_000))
    reported = [line for line in mismatches() if line.startswith("Game")]
    assert any(words in line for line in reported), reported
    assert all(line.startswith(f"Game {game.uuid}: ") for line in reported)


@pytest.mark.parametrize(
    ("word", "tamper"),
    [
        ("missing", lambda: Best.objects.all().delete()),
        ("wrong", lambda: Best.objects.update(score=1)),
        ("wrong", lambda: Best.objects.update(listed=False)),
        ("left over", lambda: Game.objects.update(void=True)),
    ],
)
def test_each_bad_best_is_reported_and_then_rebuilt(player, clock, word, tamper):
    play(player, clock, "sprint10")
    tamper()
    assert mismatches() == [
        f"Player {player}: the best for sprint10, {period}, is {word}."
        for period in ("all from 1970-01-01", "day from 2026-03-11", "week from 2026-03-09")
    ]
    assert "no mismatch" in verify("--rebuild")


def test_a_rebuild_does_not_hide_a_changed_game(player, clock):
    change(play(player, clock, "daily"), score=1)
    assert "its result is not" in mismatches("--rebuild")[0]


def test_a_new_time_zone_moves_games_but_leaves_a_daily_with_its_puzzle(db, clock, settings):
    clock.move_to(datetime(2026, 3, 15, 20, tzinfo=UTC))
    player = UserFactory()
    sprint, daily = (play(player, clock, mode) for mode in ("sprint10", "daily"))
    settings.TIME_ZONE = "Asia/Kolkata"
    assert any("in this time zone" in line for line in mismatches())
    assert "no mismatch" in verify("--rebuild")

    def starts(game):
        return {best.period: best.starts_on.day for best in game.bests.exclude(period="all")}

    assert starts(sprint) == {"day": 16, "week": 16}
    assert starts(daily) == {"day": 15, "week": 9}
    assert present_status(player).streak == 1
