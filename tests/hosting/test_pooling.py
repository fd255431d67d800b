"""PostgreSQL behind PgBouncer, which gives each transaction whichever connection is free."""

import os
from contextlib import ExitStack
from dataclasses import replace

import psycopg
import pytest

from tests.hosting.conftest import require
from tests.hosting.servers import find_program, free_port, running
from tests.hosting.visitors import Visitor

pytestmark = pytest.mark.hosting

# Taking connections in turn brings out whatever relies on staying with one.
CONFIGURATION = """
[databases]
* = host=127.0.0.1 port={postgres_port} user=tercet
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
server_round_robin = 1
"""
SHOW_LIMIT = (
    "from django.db import connection; "
    "print(connection.cursor().execute('SHOW lock_timeout').fetchone()[0])"
)


@pytest.fixture
def pooled_url(postgres, new_database, tmp_path):
    require("pgbouncer")
    port, file = free_port(), tmp_path / "pgbouncer.ini"
    file.write_text(CONFIGURATION.format(postgres_port=postgres.port, port=port))
    # PgBouncer refuses to run as root.
    user = ["--user=nobody"] if os.geteuid() == 0 else []
    with running([find_program("pgbouncer"), *user, file], port, tmp_path / "pgbouncer.log"):
        yield new_database().replace(f":{postgres.port}/", f":{port}/")


def test_a_site_works_through_transaction_pooling(copy_of_prepared, pooled_url):
    instance = copy_of_prepared(DATABASE_URL=pooled_url)
    with instance.serve() as server:
        with ExitStack() as stack:
            # Three transactions at once make the pool open three connections.
            clients = [stack.enter_context(psycopg.connect(pooled_url)) for _ in range(3)]
            assert {one.execute("SHOW lock_timeout").fetchone() for one in clients} == {("5s",)}
        ada = Visitor(server.port).sign_up("Ada")
        ada.begin("sprint10").finish()
        assert len(ada.get("/stats/games.csv").text.splitlines()) == 2
        assert len(ada.get("/stats/finds.csv").text.splitlines()) == 11
    instance.run("verify_games", "--rebuild")


@pytest.mark.parametrize(
    ("option", "limit"), [("statement_timeout%3D60s", "5s"), ("lock_timeout%3D9s", "9s")]
)
def test_a_hosts_own_options_change_the_lock_timeout_only_by_naming_it(
    instance, postgres, option, limit
):
    instance = replace(instance, settings={"DATABASE_URL": f"{postgres.url}?options=-c%20{option}"})
    assert instance.run("shell", "--no-imports", "-c", SHOW_LIMIT).stdout.strip() == limit
