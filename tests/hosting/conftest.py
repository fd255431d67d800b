import compileall
import os
import shutil
from uuid import uuid4

import psycopg
import pytest

from tests.hosting.servers import ROOT, Instance, Postgres, find_program


def require(program):
    if not find_program(program):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"This test needs {program}, which is not installed.")


@pytest.fixture(scope="session", autouse=True)
def bytecode():
    """Where PYTHONDONTWRITEBYTECODE is set, each of hundreds of processes would compile Tercet."""
    for package in ("accounts", "config", "games"):
        compileall.compile_dir(ROOT / package, quiet=1)


@pytest.fixture(scope="session")
def copy_of_prepared(tmp_path_factory):
    """Makes instances that are migrated already, since that is most of a first start."""
    prepared = Instance(tmp_path_factory.mktemp("prepared") / "data")
    prepared.run("prepare")

    def copy(**settings):
        folder = tmp_path_factory.mktemp("instance") / "data"
        shutil.copytree(prepared.folder, folder, ignore=shutil.ignore_patterns("secret-key"))
        return Instance(folder, {"TERCET_MIN_FIND_MS": "0"} | settings)

    return copy


@pytest.fixture
def instance(copy_of_prepared):
    return copy_of_prepared()


@pytest.fixture(scope="session")
def postgres():
    require("initdb")
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(scope="session")
def new_database(postgres):
    """Makes an empty PostgreSQL database, and gives its URL."""

    def create():
        name = f"tercet_{uuid4().hex}"
        with psycopg.connect(postgres.url, autocommit=True) as database:
            database.execute(f"CREATE DATABASE {name}")
        return f"{postgres.url.removesuffix('postgres')}{name}"

    return create
