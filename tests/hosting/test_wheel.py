import shutil
import subprocess
import sys

import pytest

from tests.games.views.markup import read
from tests.hosting.servers import ROOT, Instance
from tests.hosting.visitors import Play, Visitor

pytestmark = pytest.mark.hosting


def run(*command, cwd=None):
    done = subprocess.run(command, capture_output=True, text=True, cwd=cwd)
    assert done.returncode == 0, done.stdout + done.stderr


def wheel(folder):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT)
    [built] = folder.glob("*.whl")
    return built


def git_url(folder):
    """A repository of the files that git would take from the checkout, committed or not."""
    repository = folder / "repository"
    run("git", "init", "--quiet", repository)
    git = ("git", "--git-dir", repository / ".git", "--work-tree", ROOT)
    run(*git, "add", "--all", cwd=ROOT)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    run(*git, *author, "commit", "--quiet", "--no-gpg-sign", "--message", "Tercet")
    return f"git+{repository.as_uri()}"


def play_in_german(visitor, address, **fields):
    reply = visitor.post(address, fields)
    read(reply, 302)
    game = Play(visitor, reply.headers["Location"])
    assert all(
        card["aria-label"].startswith(("ein", "zwei ", "drei "))
        for card in game.page.all("button", "data-card")
    )
    return game.finish()


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_tercet_plays_in_german_from_an_empty_folder(tmp_path, source):
    venv, home, empty = (tmp_path / name for name in ("venv", "home", "empty"))
    empty.mkdir()
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    # This PATH has git, and no gettext.
    (venv / "bin/git").symlink_to(shutil.which("git"))
    path = str(venv / "bin")
    pip = ("env", f"PATH={path}", sys.executable, "-m", "pip", "--python", venv)
    run(
        *pip, "install", "--no-compile", "--constraint", ROOT / "requirements.txt", source(tmp_path)
    )
    assert list(venv.glob("lib/*/site-packages/games/clubs/word_lists/en.txt"))

    defaults = {"HOME": str(home), "PATH": path, "TERCET_DATA_DIR": "", "XDG_DATA_HOME": ""}
    instance = Instance(tmp_path / "logs", defaults, program=(venv / "bin/tercet",))
    with instance.serve(cwd=empty) as server:
        visitor = Visitor(server.port, {"Accept-Language": "de-DE"})
        game = play_in_german(visitor, "/games/new/", mode="classic")
        assert game.finds >= 21
        page = read(visitor.get(game.url))
        assert page.all("html")[0]["lang"] == "de"
        files = [one["href"] for one in page.all("link")] + [
            one["src"] for one in page.all("script")
        ]
        assert {visitor.get(file).status_code for file in files} == {200}

        assert play_in_german(visitor, "/train/new/", drill="feature").finds > 0

        made = visitor.post("/challenges/new/", {"mode": "sprint10", "nickname": "Ada"})
        friend = Visitor(server.port, {"Accept-Language": "de-AT"})
        attempt = play_in_german(friend, f"{made.headers['Location']}play/", nickname="Bob")
        assert attempt.finds == 10
        assert "tercet createsuperuser" in server.log

    [database] = tmp_path.rglob("tercet.sqlite3")
    assert database.is_relative_to(home)
    assert database.parent.stat().st_mode & 0o777 == 0o700
    assert list(empty.iterdir()) == []
