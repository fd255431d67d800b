"""Reading a page never depends on a write."""

from django.db import OperationalError, connection
from django.test import Client

from games.challenges.models import Entry
from tests.every_page import MISSING, every_page
from tests.games.challenges.attempts import browser_of


def refuse_writes(execute, sql, *arguments):
    if sql.startswith(("INSERT", "UPDATE", "DELETE")):
        raise OperationalError("database or disk is full")
    return execute(sql, *arguments)


def test_every_page_can_be_read_while_nothing_can_be_written(transactional_db, clock, caplog):
    failed = []
    for player, paths in every_page(clock):
        client = browser_of(player) if player else Client()
        client.raise_request_exception = False
        with connection.execute_wrapper(refuse_writes):
            failed += [path for path in paths if client.get(path).status_code >= 400]
    assert [path for path in failed if path != MISSING] == []
    assert "Could not mark a challenge's answers as seen" in caplog.text
    assert not Entry.objects.filter(is_seen=True).exists()
