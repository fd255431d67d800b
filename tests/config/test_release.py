"""A host can tell which release they have. tests/hosting/test_wheel.py asks pip and `serve`."""

import sys

import pytest

from config import __version__, cli
from tests.factories import UserFactory
from tests.games.views.markup import read


@pytest.mark.parametrize("arguments", ["--version", "version", "serve --version"])
def test_the_command_gives_its_own_version_and_not_djangos(arguments, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["tercet", *arguments.split()])
    cli.main()
    assert capsys.readouterr().out == f"Tercet {__version__}\n"


def test_the_admins_header_has_the_version(db, client):
    client.force_login(UserFactory(is_staff=True))
    assert __version__ in read(client.get("/admin/")).by_id("site-name").text
