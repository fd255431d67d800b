"""What cannot work stops at once, with one line that names the cause."""

import shutil
import socket
import sys
from dataclasses import replace

import pytest

from config import __version__
from config.hosting.staticfiles import collect_if_changed
from tests.hosting.faults import from_the_future, query, refusal
from tests.hosting.servers import PYTHON_BIN, Instance, free_port
from tests.hosting.visitors import Visitor

pytestmark = pytest.mark.hosting


@pytest.fixture
def new(tmp_path):
    return Instance(tmp_path / "data")


def serve_refusal(instance):
    return refusal(instance, "serve", "--port", 0)


@pytest.mark.parametrize(
    "name",
    [
        "DATABASE_URL",
        "TERCET_DEBUG",
        "TERCET_EMAIL_URL",
        "TERCET_MIN_FIND_MS",
        "TERCET_RATE_LIMITS",
        "TERCET_SITE_URL",
        "TERCET_TIME_ZONE",
        "TERCET_TRUSTED_PROXY",
    ],
)
def test_a_bad_value_is_named(new, name):
    new.settings[name] = "banana"
    line = serve_refusal(new)
    assert line.startswith(f"{name} must be")
    assert "banana" in line


def test_a_busy_port_is_named(new):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = refusal(new, "serve", "--port", port)
    assert f"port {port}" in line
    assert "in use" in line


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    # Permissions would not stop root, but a file in the way does.
    (tmp_path / "file").touch()
    instance = Instance(tmp_path / "file" / "data")
    assert f"Cannot write to the data folder {instance.folder}" in serve_refusal(instance)


def test_static_files_that_cannot_be_written_are_named(instance):
    (instance.folder / "static").rename(instance.folder / "moved")
    (instance.folder / "static").touch()
    assert str(instance.folder / "static") in refusal(instance, "prepare")


def test_static_files_are_collected_again_only_if_something_has_changed(instance):
    manifest = instance.folder / "static" / "staticfiles.json"
    written_at = manifest.stat().st_mtime_ns
    instance.run("prepare")
    assert manifest.stat().st_mtime_ns == written_at
    lost = next(manifest.parent.rglob("outbox.*.js"))
    lost.unlink()
    instance.run("prepare")
    assert lost.exists()


def test_a_changed_source_is_collected(tmp_path, settings):
    settings.STATIC_ROOT, settings.STATICFILES_DIRS = tmp_path / "static", [tmp_path / "sources"]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STORAGES = {"staticfiles": {"BACKEND": "config.hosting.staticfiles.StaticStorage"}}
    (tmp_path / "sources").mkdir()
    for text in ("old", "new"):
        (tmp_path / "sources" / "note.txt").write_text(text)
        collect_if_changed()
        assert text in {file.read_text() for file in settings.STATIC_ROOT.glob("note.*.txt")}


def test_an_unreachable_database_is_named_without_its_password(new):
    new.settings["DATABASE_URL"] = f"postgres://ada:hunter2@127.0.0.1:{free_port()}/club"
    line = serve_refusal(new)
    assert "Cannot use the database club" in line
    assert "refused" in line
    assert "hunter2" not in line


def gunicorn_refusal(instance):
    gunicorn = replace(instance, program=(PYTHON_BIN / "gunicorn",))
    return refusal(
        gunicorn, "-c", "python:config.gunicorn", "--bind=127.0.0.1:0", "--log-level=warning"
    )


def test_gunicorn_says_which_tercet_it_runs(instance):
    with instance.gunicorn("--workers=1") as server:
        assert Visitor(server.port).get("/healthz").status_code == 200
        assert f"Tercet {__version__} is running" in server.log


def test_gunicorn_names_a_bad_value(new):
    new.settings["TERCET_TIME_ZONE"] = "banana"
    assert gunicorn_refusal(new).startswith("TERCET_TIME_ZONE must be")


def test_gunicorn_names_an_unreachable_database(new):
    new.settings["DATABASE_URL"] = f"postgres://ada@127.0.0.1:{free_port()}/club"
    assert "Cannot use the database club" in gunicorn_refusal(new)


def test_gunicorn_on_an_empty_database_says_what_to_run(new):
    assert "To make a new one, run `prepare`" in gunicorn_refusal(new)


def test_gunicorn_refuses_an_older_or_a_newer_database(instance):
    query(instance.database, "DELETE FROM django_migrations WHERE app = 'clubs'")
    assert "not migrated for this Tercet. Run `prepare`" in gunicorn_refusal(instance)
    from_the_future(instance.database, "clubs")
    assert "newer Tercet" in gunicorn_refusal(instance)


def test_gunicorn_on_a_machine_without_static_files_says_what_to_run(instance):
    shutil.rmtree(instance.folder / "static")
    assert "Run `prepare`" in gunicorn_refusal(instance)


def test_a_damaged_database_is_named(new):
    new.folder.mkdir()
    new.database.write_text("not a database " * 100)
    assert f"{new.database}: file is not a database" in serve_refusal(new)


def test_a_command_before_the_first_start_says_what_to_run(new):
    assert "run `prepare`" in refusal(new, "cleanup")


def test_a_command_on_an_empty_postgresql_database_says_what_to_run(new, new_database):
    new.settings["DATABASE_URL"] = new_database()
    assert "run `prepare`" in refusal(new, "cleanup")


def test_the_key_and_the_database_are_private_even_in_an_open_folder(new):
    new.folder.mkdir()
    new.folder.chmod(0o755)
    new.run("migrate", "sessions")
    for file in (new.folder / "secret-key", new.database):
        assert file.stat().st_mode & 0o777 == 0o600


def test_an_https_site_passes_the_deployment_checks(new):
    check = ("check", "--deploy", "--fail-level", "WARNING")
    assert "SESSION_COOKIE_SECURE" in new.run(*check, check=False).stderr
    new.settings["TERCET_SITE_URL"] = "https://tercet.example.org"
    assert "no issues (2 silenced)" in new.run(*check).stdout


def test_only_a_site_on_postgresql_needs_its_driver(instance):
    program = "import sys; sys.modules['psycopg'] = None; from config.cli import main; main()"
    instance.program = (sys.executable, "-c", program)
    with instance.serve() as server:
        Visitor(server.port).begin().find()
    instance.settings["DATABASE_URL"] = f"postgres://ada@127.0.0.1:{free_port()}/club"
    assert 'pip install "psycopg[binary]"' in serve_refusal(instance)
