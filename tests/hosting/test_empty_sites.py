"""An empty site never takes the place of a real one in silence."""

import shutil
from dataclasses import replace

import pytest

from tests.games.views.markup import read
from tests.hosting.faults import query, refusal
from tests.hosting.servers import ROOT, Instance
from tests.hosting.visitors import Visitor

pytestmark = pytest.mark.hosting

NEW = "makes a new, empty one"
EMPTY = "is empty: it has no players"


@pytest.fixture
def new(tmp_path):
    return Instance(tmp_path / "data")


def test_a_first_start_says_so_and_a_later_one_does_not_start_again(new):
    # This makes a key, which must not pass for that of a lost site.
    new.run("serve", "--help")
    with new.serve() as server:
        assert f"no site in {new.database}, so this {NEW}" in server.log
        Visitor(server.port).sign_up("Ada")
    assert new.run("prepare").stdout == ""

    for file in new.folder.glob("tercet.sqlite3*"):
        file.unlink()
    assert "run `restore`" in refusal(new, "serve", "--port", 0)
    assert not new.database.exists()


def test_a_plan_of_the_migrations_claims_no_new_site(new):
    said = new.run("migrate", "--plan").stdout
    assert "games.0001" in said
    assert NEW not in said
    assert NEW in new.run("migrate", "contenttypes").stdout


def test_a_first_start_that_was_cut_short_is_finished_by_the_next(new):
    new.run("migrate", "games")
    new.run("prepare")
    assert query(new.database, "SELECT count(*) FROM rate_limits") == [(0,)]


@pytest.mark.parametrize(
    ("trace", "command"),
    [("secret-key", "prepare"), ("secret-key", "demo_data"), ("backups/old.sqlite3", "migrate")],
)
def test_a_folder_that_had_a_site_gets_no_new_one(new, trace, command):
    (new.folder / trace).parent.mkdir(parents=True)
    (new.folder / trace).write_text("left from before")
    assert f"{new.folder} has the key or the backups" in refusal(new, command)
    assert not new.database.exists()


def test_an_emptied_database_is_refused_and_its_log_is_left_alone(new):
    new.folder.mkdir()
    log = new.folder / "tercet.sqlite3-wal"
    for file in (new.folder / "secret-key", log):
        file.write_text("left from before")
    new.database.touch()
    assert "run `restore`" in refusal(new, "prepare")
    assert log.read_text() == "left from before"

    query(new.database, "CREATE TABLE django_migrations (id, app, name, applied)")
    assert "run `restore`" in refusal(new, "prepare")


def test_an_empty_postgresql_database_takes_a_sites_place_only_through_prepare(
    instance, new_database
):
    instance.run("prepare")
    instance.settings["DATABASE_URL"] = new_database()
    assert "import_sqlite" in refusal(instance, "serve", "--port", 0)
    said = instance.run("prepare").stdout
    assert NEW in said
    assert f"The site in {instance.folder} is another one" in said


@pytest.mark.parametrize("command", ["backup", "changepassword", "cleanup", "verify_games"])
def test_a_command_at_the_wrong_folder_makes_nothing(new, tmp_path, command):
    arguments = [tmp_path / "named"] if command in {"backup", "changepassword"} else []
    assert f"no site in {new.database}. Check TERCET_DATA_DIR" in refusal(new, command, *arguments)
    assert not new.database.exists()
    assert not (tmp_path / "named").exists()


def test_copying_a_site_with_no_players_says_so(instance, new, tmp_path):
    assert EMPTY in instance.run("backup", tmp_path / "backup.sqlite3").stdout
    assert EMPTY in new.run("restore", tmp_path / "backup.sqlite3").stdout


def test_restoring_a_folder_brings_its_key_and_keeps_the_one_that_it_replaces(instance, new):
    with instance.serve() as server:
        guest = Visitor(server.port)
        game = guest.begin()
        # The game is then only in the database's log.
        server.process.kill()
    assert "guests lose their games" in new.run("restore", instance.database).stdout
    replaced_key = (new.folder / "secret-key").read_text()

    assert "guests lose their games" not in new.run("restore", instance.folder).stdout
    [kept] = new.folder.glob("backups/replaced-*.secret-key")
    assert kept.read_text() == replaced_key
    shutil.copytree(instance.folder / "static", new.folder / "static")
    with new.serve() as server:
        guest.port = server.port
        read(guest.get(game.url))
        game.find()


def test_restoring_a_folder_says_when_a_setting_overrules_its_key(instance, new):
    instance.run("createsuperuser", "--no-input", "--username=Ada")
    new.settings["TERCET_SECRET_KEY"] = "another site's key, " * 3
    assert "The key is TERCET_SECRET_KEY" in new.run("restore", instance.folder).stdout


def test_the_users_folder_does_not_hide_a_site_in_the_download(instance, tmp_path):
    """An installed Tercet is one with no checkout. tests/hosting/test_wheel.py runs a real one."""
    instance.run("createsuperuser", "--no-input", "--username=Ada", "--email=")
    program = (
        f"import os; os.chdir({str(instance.folder.parent)!r}); "
        "from config.hosting import data_folder as d; real = d.open_data_folder; "
        "d.open_data_folder = lambda chosen, checkout: real(chosen, None); "
        "from config.cli import main; main()"
    )
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": "", "TERCET_DATA_DIR": ""}
    installed = replace(
        instance,
        program=(instance.program[0], "-c", program),
        settings=home | {"PYTHONPATH": str(ROOT)},
    )
    for command in ("prepare", "cleanup"):
        assert f'restore "{instance.folder}"' in refusal(installed, command)
    installed.run("restore", instance.folder)
    assert "1 players" in installed.run("verify_games").stdout
