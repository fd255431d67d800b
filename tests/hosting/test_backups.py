import shutil

import psycopg
import pytest

from tests.games.views.markup import read
from tests.hosting.faults import from_the_future, query, refusal, steady_play, stored_claims
from tests.hosting.servers import wait_until
from tests.hosting.visitors import Visitor

pytestmark = pytest.mark.hosting


def test_a_backup_during_play_restores_to_a_whole_instance(instance, tmp_path):
    backup = tmp_path / "backup.sqlite3"
    with instance.serve() as server:
        ada = Visitor(server.port).sign_up("Ada")
        game = ada.begin("blitz")
        with steady_play([game]) as acknowledged:
            wait_until(lambda: len(acknowledged) >= 5, "finds")
            before_backup = set(acknowledged)
            instance.run("backup", backup)
        game.find()
        assert "Stop it first" in refusal(instance, "restore", backup)
        # This leaves a log of commits behind, which must stay with the database it belongs to.
        server.process.kill()

    instance.run("restore", backup)
    [replaced] = (instance.folder / "backups").glob("replaced-*.sqlite3")
    restored = stored_claims(instance.database)
    assert before_backup <= restored < stored_claims(replaced)
    assert len(stored_claims(replaced)) == game.finds
    assert backup.stat().st_mode & 0o777 == 0o600

    with instance.serve() as server:
        ada.port = server.port
        game.catch_up()
        game.find()
        assert game.finds == len(restored) + 1
    instance.run("verify_games")


def cut_short(file):
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])


def overwrite_a_table(file):
    [(page,)] = query(file, "SELECT rootpage FROM sqlite_master WHERE name = 'games_find'")
    [(size,)] = query(file, "PRAGMA page_size")
    with file.open("r+b") as database:
        database.seek((page - 1) * size)
        database.write(b"\xff" * size)


@pytest.mark.parametrize(
    ("spoil", "answer"),
    [
        pytest.param(lambda file: file.unlink(), "no database file", id="missing"),
        pytest.param(lambda file: file.write_text("a,b\n" * 99), "no SQLite database", id="text"),
        pytest.param(cut_short, "damaged", id="cut short"),
        pytest.param(overwrite_a_table, "damaged", id="overwritten"),
        pytest.param(
            lambda file: query(file, "DELETE FROM django_content_type"), "lacks", id="lost rows"
        ),
        pytest.param(
            lambda file: query(file, "DROP TABLE games_find"), "not a Tercet", id="foreign"
        ),
        pytest.param(from_the_future, "newer Tercet", id="newer"),
    ],
)
def test_restore_refuses_a_bad_file_and_changes_nothing(instance, tmp_path, spoil, answer):
    before = instance.database.read_bytes()
    file = shutil.copy(instance.database, tmp_path / "backup.sqlite3")
    spoil(file)
    assert answer in refusal(instance, "restore", file)
    assert instance.database.read_bytes() == before


def test_restore_replaces_a_damaged_database_and_keeps_it(instance, tmp_path):
    backup = shutil.copy(instance.database, tmp_path / "backup.sqlite3")
    instance.database.write_text("ruined " * 100)
    report = instance.run("restore", backup).stdout
    [replaced] = (instance.folder / "backups").iterdir()
    assert str(replaced) in report
    assert replaced.read_text() == "ruined " * 100
    assert query(instance.database, "SELECT count(*) FROM games_game") == [(0,)]


def test_a_backup_holds_no_trace_of_the_rate_limits(instance, tmp_path):
    query(instance.database, "INSERT INTO rate_limits VALUES ('ip:192.0.2.7', '', '2099-01-01')")
    instance.run("backup", tmp_path / "backup.sqlite3")
    assert b"192.0.2.7" not in (tmp_path / "backup.sqlite3").read_bytes()
    assert query(instance.database, "SELECT count(*) FROM rate_limits") == [(1,)]


def test_backup_overwrites_nothing(instance, tmp_path):
    file = tmp_path / "precious"
    file.write_text("mine")
    assert "exists already" in refusal(instance, "backup", file)
    assert file.read_text() == "mine"


def test_backup_on_postgresql_points_to_pg_dump(instance, new_database, tmp_path):
    instance.settings["DATABASE_URL"] = new_database()
    instance.run("prepare")
    assert "pg_dump" in refusal(instance, "backup", tmp_path / "backup.sqlite3")


def test_serve_backs_up_before_it_migrates_and_only_then(instance):
    has_sessions = "SELECT count(*) FROM sqlite_master WHERE name = 'django_session'"
    instance.run("migrate", "sessions", "zero")
    with instance.serve() as server:
        [backup] = (instance.folder / "backups").iterdir()
        assert str(backup) in server.log
    assert query(backup, has_sessions) == [(0,)]
    assert query(instance.database, has_sessions) == [(1,)]
    instance.run("prepare")
    assert list((instance.folder / "backups").iterdir()) == [backup]


@pytest.mark.parametrize("command", ["serve --port 0", "prepare", "cleanup"])
def test_a_database_that_a_newer_version_migrated_is_refused(instance, command):
    from_the_future(instance.database)
    assert "newer Tercet" in refusal(instance, *command.split())


def test_an_older_database_can_be_backed_up_but_not_cleaned_up(instance, tmp_path):
    query(instance.database, "DELETE FROM django_migrations WHERE app = 'clubs'")
    assert "Run `prepare`" in refusal(instance, "cleanup")
    assert "Backed up" in instance.run("backup", tmp_path / "backup.sqlite3").stdout


def test_import_refuses_a_newer_file_or_database_and_leaves_no_empty_site(instance, new_database):
    url = instance.settings["DATABASE_URL"] = new_database()
    newer = shutil.copy(instance.database, instance.folder / "newer.sqlite3")
    from_the_future(newer)
    assert "newer Tercet" in refusal(instance, "import_sqlite", newer)
    with psycopg.connect(url, autocommit=True) as database:
        assert database.execute("SELECT to_regclass('accounts_user')").fetchone() == (None,)
        database.execute(
            "CREATE TABLE django_migrations AS "
            "SELECT 1 AS id, 'leagues' AS app, '0001_initial' AS name, now() AS applied"
        )
    assert "newer Tercet" in refusal(instance, "import_sqlite", instance.database)


EVERY_ROW = """
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    for row in model._base_manager.values_list():
        print(model._meta.db_table, *map(str, row))
"""
A_MODERATOR = """
group = Group.objects.create(name="Moderators")
group.permissions.set(Permission.objects.filter(codename="change_game"))
User.objects.get(username="Ada").groups.add(group)
"""
A_CLASS = """
from games.clubs.services import cards, clubs, pupils, rounds
from games.engine import MODES
club = clubs.make_club(User.objects.get(username="Ada"), "4B")
round_ = rounds.start_round(club.memberships.get(), MODES["sprint10"], is_relaxed=True)
for pupil in pupils.enrol(club, ["Zo\\u00eb", "\\u5c0f\\u660e"]):
    cards.issue_card(pupil)
    rounds.play_round(pupil, round_)
"""


def every_row(instance):
    return sorted(instance.run("shell", "--no-imports", "-c", EVERY_ROW).stdout.splitlines())


def test_an_instance_moves_to_postgresql_with_every_row_and_play_goes_on(instance, new_database):
    instance.run("demo_data", "--players", 1, "--games", 45)
    with instance.serve() as server:
        ada = Visitor(server.port).sign_up("Ada")
        game = ada.begin("sprint10")
        game.find()
    instance.run("shell", "-c", A_MODERATOR + A_CLASS)
    rows = every_row(instance)
    tables = {row.split()[0] for row in rows}
    assert tables >= {"accounts_user_groups", "django_session", "games_best", "games_find"}
    assert tables >= {"training_drill", "training_slowboard"}
    assert tables >= {"clubs_club", "clubs_membership", "clubs_round", "clubs_signincard"}
    backup = instance.database.with_name("with-a-class.sqlite3")
    instance.run("backup", backup)

    url = instance.settings["DATABASE_URL"] = new_database()
    assert f"Imported {len(rows)} rows" in instance.run("import_sqlite", backup).stdout
    assert every_row(instance) == rows
    assert "has players already" in refusal(instance, "import_sqlite", instance.database)

    with instance.serve() as server:
        ada.port = server.port
        assert game.finish().finds == 10
        Visitor(server.port).sign_up("Bob").begin().find()
        assert "Ada" in read(Visitor(server.port).get("/leaderboards/?mode=sprint10")).text
    with psycopg.connect(url) as database:
        # The demo's games, and one each of Ada, Bob and the two pupils.
        assert database.execute("SELECT count(*) FROM games_game").fetchone() == (45 + 4,)
    instance.run("verify_games")
