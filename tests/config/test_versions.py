import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder


@pytest.mark.parametrize(
    "app", ["accounts", "challenges", "clubs", "config", "games", "training", "auth", "leagues"]
)
def test_a_later_migration_of_any_app_fails_the_health_check(db, client, caplog, app):
    assert client.get("/healthz").status_code == 200
    MigrationRecorder(connection).record_applied(app, "9999_later")
    assert client.get("/healthz").status_code == 503
    assert f"newer Tercet: it has the migration {app}.9999_later" in caplog.text


def test_a_missing_migration_fails_the_health_check(db, client, caplog):
    MigrationRecorder(connection).record_unapplied("clubs", "0001_initial")
    assert client.get("/healthz").status_code == 503
    assert "Run `prepare`" in caplog.text
