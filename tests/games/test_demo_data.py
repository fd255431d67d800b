from datetime import timedelta
from io import StringIO
from random import Random
from statistics import fmean

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts.models import User
from games.challenges.models import Challenge
from games.clubs.models import Club
from games.demo import players as demo
from games.engine import DRILLS, MODES, Feature
from games.management.commands import demo_data as command
from games.models import Best, Game
from games.training.coach.progress import Progress
from games.training.coach.race import fit
from games.training.coach.topics import Habit
from games.training.models import Drill
from games.training.presenters.page import present_train_page
from games.training.selectors.drills import day_streak
from games.training.selectors.evidence import coached_games, searches_in
from games.training.selectors.queue import queue_of
from tests.factories import UserFactory
from tests.games.clubs.factories import MembershipFactory
from tests.games.selectors.histories import simulated, sprints
from tests.games.services.support import stored_rows

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    random = Random(2026)
    monkeypatch.setattr(command, "Random", lambda: random)


@pytest.fixture(autouse=True)
def own_static_files(settings, tmp_path_factory):
    """The command collects static files. In the usual folder, later tests would index them."""
    settings.STATIC_ROOT = tmp_path_factory.getbasetemp() / "demo-static"
    settings.STATIC_ROOT.mkdir(exist_ok=True)


def run(line):
    out = StringIO()
    call_command(*line.split(), stdout=out)
    return out.getvalue()


@pytest.mark.parametrize(("players", "games"), [(3, 20), (4, 2), (2, 0)])
def test_it_adds_exactly_the_players_and_games_asked_for(players, games):
    said = run(f"demo_data --players {players} --games {games}")

    assert (User.objects.count(), Game.objects.count()) == (players, games)
    assert f"Added {players} simulated players and {games} games." in said


def test_a_player_tries_every_mode_before_playing_one_again():
    run(f"demo_data --players 1 --games {len(MODES)}")
    assert set(Game.objects.values_list("mode", flat=True)) == set(MODES)


def test_the_games_span_past_months_and_replay_through_the_engine(capsys):
    run("demo_data --players 2 --games 120")

    assert "120/120" in capsys.readouterr().err
    ends = sorted(Game.objects.values_list("ended_at", flat=True))
    assert ends[0] + timedelta(days=90) < ends[-1] < timezone.now()
    assert Best.objects.filter(listed=True).exists()
    assert not Game.objects.filter(held=True).exists()
    assert "Checked 120 games and the bests of 2 players: no mismatch." in run("verify_games")


def test_an_interrupted_run_leaves_the_bests_true():
    batches = demo.add_players(1, 150, Random(1))
    saved = next(batches)
    batches.close()
    assert saved < 150
    assert f"Checked {saved} games and the bests of 1 players: no mismatch." in run("verify_games")


def test_a_simulated_player_improves(player):
    simulated(player, 100)
    times = list(player.games.ranked().order_by("ended_at").values_list("time_ms", flat=True))
    assert fmean(times[-20:]) < 0.85 * fmean(times[:20])


def test_simulated_players_are_marked_and_cannot_sign_in(client):
    run("demo_data --players 1 --games 0")
    one = User.objects.get()

    response = client.post("/accounts/login/", {"login": one.username, "password": one.password})

    assert one.is_simulated
    assert not one.has_usable_password()
    assert response.status_code == 200
    assert "_auth_user_id" not in client.session


def test_remove_takes_the_players_of_every_run_and_nothing_else(clock):
    people = {UserFactory(username="Sim-Otter-1"), UserFactory(guest=True)}
    for person in people:
        sprints(person, clock, 20)
    before = stored_rows()
    run("demo_data --players 2 --games 10")
    run("demo_data --players 1 --games 3")

    assert "Removed 3 simulated players" in run("demo_data --remove")
    assert set(User.objects.all()) == people
    assert stored_rows() == before


@pytest.mark.parametrize("options", ["--players 0", "--games -1"])
def test_impossible_counts_are_refused(options):
    with pytest.raises(CommandError, match="--players must be 1 or more"):
        run(f"demo_data {options}")


@pytest.mark.slow
def test_keen_players_train_and_one_loses_the_weakness_that_the_coach_named():
    run("demo_data --players 1 --games 250")
    player = User.objects.get()
    first = Drill.objects.filter(feature__isnull=False).earliest("game__created_at")
    since = [game for game in coached_games(player) if game.created_at > first.game.created_at]

    assert set(Drill.objects.values_list("game__mode", flat=True)) == set(DRILLS)
    assert first.named_gap > 0.5
    assert fit(searches_in(since[-30:])).gap(Feature(first.feature)).value < first.named_gap / 2
    for topic in (Feature(first.feature), Habit.UNLIKE):
        outcome = present_train_page(player, topic).outcome
        assert outcome.progress in (Progress.SMALLER, Progress.GONE)
    assert day_streak(player, DRILLS["workout"]) >= 2
    assert queue_of(player).due
    assert player.slow_boards.filter(solves__gt=0).exists()
    assert "no mismatch" in run("verify_games")


def test_a_plain_history_has_no_drills(player):
    simulated(player, 60)
    assert set(player.games.values_list("mode", flat=True)) == {"sprint10"}


@pytest.mark.slow
def test_it_makes_a_club_that_can_be_joined_and_remove_takes_it_whole(signed_in, player):
    own = MembershipFactory(player=player, is_organiser=True).club
    link = run("demo_data --players 3 --games 200").split()[-1]
    club = Club.objects.exclude(pk=own.pk).get()

    assert Game.objects.count() == 200
    assert club.rounds.get().challenge.entries.count() == 1
    assert "no mismatch" in run("verify_games")
    signed_in.post(link)
    assert "sim-otter-1" in signed_in.get(f"{club.get_absolute_url()}leaderboard/").text

    run("demo_data --remove")
    assert (Club.objects.get(), User.objects.get()) == (own, player)
    assert not Challenge.objects.exists()


def test_remove_spares_a_simulated_club_that_has_real_pupils():
    run("demo_data --players 2 --games 0")
    MembershipFactory(club=Club.objects.get(), is_organiser=True)
    pupil = MembershipFactory(club=Club.objects.get(), pupil=True)
    run("demo_data --remove")
    assert pupil in Club.objects.get().memberships.all()


def test_remove_keeps_the_last_organiser_of_real_pupils_and_says_why():
    run("demo_data --players 2 --games 0")
    pupil = MembershipFactory(club=Club.objects.get(), pupil=True)
    with pytest.raises(CommandError, match=r"kept\. Club of sim-otter-1 needs an organiser"):
        run("demo_data --remove")
    assert {one.name for one in Club.objects.get().memberships.all()} == {"sim-otter-1", pupil.name}
