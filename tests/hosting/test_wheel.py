import subprocess
import sys
import zipfile

import pytest

from tests.games.views.markup import read
from tests.hosting.servers import ROOT, Instance
from tests.hosting.visitors import Visitor

pytestmark = pytest.mark.hosting


def run_module(*arguments):
    done = subprocess.run([sys.executable, "-m", *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_an_installed_wheel_serves_a_whole_game_from_an_empty_folder(tmp_path):
    venv, home, empty = (tmp_path / name for name in ("venv", "home", "empty"))
    empty.mkdir()
    run_module("build", "--wheel", "--outdir", tmp_path, ROOT)
    [wheel] = tmp_path.glob("*.whl")
    assert zipfile.Path(wheel, "games/clubs/word_lists/en.txt").exists()
    run_module("venv", "--without-pip", venv)
    pinned = ("--constraint", ROOT / "requirements.txt")
    run_module("pip", "--python", venv, "install", "--no-compile", *pinned, wheel)

    defaults = {"HOME": str(home), "TERCET_DATA_DIR": "", "XDG_DATA_HOME": ""}
    instance = Instance(tmp_path / "logs", defaults, program=(venv / "bin/tercet",))
    with instance.serve(cwd=empty) as server:
        visitor = Visitor(server.port)
        game = visitor.begin().finish()
        assert game.finds >= 21
        page = read(visitor.get(game.url))
        files = [one["href"] for one in page.all("link")] + [
            one["src"] for one in page.all("script")
        ]
        assert {visitor.get(path).status_code for path in files} == {200}
        assert "tercet createsuperuser" in server.log

    [database] = tmp_path.rglob("tercet.sqlite3")
    assert database.is_relative_to(home)
    assert database.parent.stat().st_mode & 0o777 == 0o700
    assert list(empty.iterdir()) == []
