import sqlite3
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from config.hosting.sqlite_files import read_only_uri
from tests.hosting.faults import query


@pytest.mark.parametrize(
    "file",
    [
        PureWindowsPath("//office/staff share/4B.sqlite3"),
        PureWindowsPath("//?/UNC/office/staff/4B.sqlite3"),
        PureWindowsPath("C:/Users/Zoë/4B.sqlite3"),
        PurePosixPath("100%25 #1?mode=rw.sqlite3"),
    ],
    ids=str,
)
def test_sqlite_opens_exactly_the_path_that_it_is_given(tmp_path, monkeypatch, file):
    """Outside Windows, a path with backslashes is the name of one file."""
    monkeypatch.chdir(tmp_path)
    query(str(file), "CREATE TABLE pupils AS SELECT 'Ada'")
    with closing(sqlite3.connect(read_only_uri(file), uri=True)) as database:
        assert database.execute("SELECT * FROM pupils").fetchall() == [("Ada",)]
        with pytest.raises(sqlite3.OperationalError, match="readonly"):
            database.execute("DELETE FROM pupils")
