import shutil
import subprocess
import sys
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest

from config import __version__
from tests.games.views.markup import read
from tests.hosting.servers import ROOT, Instance
from tests.hosting.visitors import Play, Visitor
from tests.upgrade import pages

pytestmark = pytest.mark.hosting

# The commit of each earlier release, and whether it has clubs. Both call themselves 1.0.0.
EARLIER = {"b0ef8bb": False, "29f7ff7": True}


def run(*command, cwd=None):
    done = subprocess.run(command, capture_output=True, text=True, cwd=cwd)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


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


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """Today's code as pip takes it. Each form is made once, when a test first asks for it."""
    return cache(lambda form: form(tmp_path_factory.mktemp("source")))


@dataclass
class Computer:
    """A virtual environment and a home folder, outside the checkout."""

    folder: Path

    @classmethod
    def new(cls, folder):
        run(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
        # This PATH has git, and no gettext.
        (folder / "venv/bin/git").symlink_to(shutil.which("git"))
        (folder / "empty").mkdir()
        return cls(folder)

    def copy(self, folder):
        return Computer(shutil.copytree(self.folder, folder, symlinks=True))

    def pip(self, *arguments):
        venv = self.folder / "venv"
        pip = (sys.executable, "-m", "pip", "--python", venv)
        return run("env", f"PATH={venv / 'bin'}", *pip, *arguments)

    def install(self, source, pins=ROOT / "requirements.txt"):
        self.pip("install", "--no-compile", "--constraint", pins, source)

    @property
    def tercet(self):
        programs = self.folder / "venv/bin"
        settings = {
            "HOME": str(self.folder / "home"),
            "PATH": str(programs),
            "TERCET_DATA_DIR": "",
            "XDG_DATA_HOME": "",
            # Without this, each worker would compile Django again.
            "PYTHONDONTWRITEBYTECODE": "",
        }
        return Instance(self.folder / "logs", settings, program=(programs / "tercet",))

    def serve(self):
        return self.tercet.serve(cwd=self.folder / "empty")


def assert_static_files_load(visitor, page):
    files = [one["href"] for one in page.all("link")] + [one["src"] for one in page.all("script")]
    assert {visitor.get(file).status_code for file in files} == {200}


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
def test_an_installed_tercet_plays_in_german_from_an_empty_folder(tmp_path, sources, source):
    computer = Computer.new(tmp_path)
    computer.install(sources(source))
    assert list(tmp_path.glob("venv/lib/*/site-packages/games/clubs/word_lists/en.txt"))
    assert f"Version: {__version__}\n" in computer.pip("show", "tercet")
    assert computer.tercet.run("--version").stdout == f"Tercet {__version__}\n"
    assert not (tmp_path / "home").exists()

    with computer.serve() as server:
        visitor = Visitor(server.port, {"Accept-Language": "de-DE"})
        game = play_in_german(visitor, "/games/new/", mode="classic")
        assert game.finds >= 21
        page = read(visitor.get(game.url))
        assert page.all("html")[0]["lang"] == "de"
        assert_static_files_load(visitor, page)

        assert play_in_german(visitor, "/train/new/", drill="feature").finds > 0

        made = visitor.post("/challenges/new/", {"mode": "sprint10", "nickname": "Ada"})
        friend = Visitor(server.port, {"Accept-Language": "de-AT"})
        attempt = play_in_german(friend, f"{made.headers['Location']}play/", nickname="Bob")
        assert attempt.finds == 10
        assert "tercet createsuperuser" in server.log
        assert f"Its version is {__version__}" in server.log

    [database] = tmp_path.rglob("tercet.sqlite3")
    assert database.is_relative_to(tmp_path / "home")
    assert database.parent.stat().st_mode & 0o777 == 0o700
    assert list((tmp_path / "empty").iterdir()) == []


@dataclass
class EarlierSite:
    computer: Computer
    member: Visitor
    game: Play
    cards: dict


def enrol_a_pupil(teacher):
    club = teacher.post("/clubs/new/", {"name": "4b"}).headers["Location"]
    return pages.cards(read(teacher.post(f"{club}pupils/", {"names": "Ilva", "checked": "on"})))


# A group runs in one process, so its release is installed once.
@pytest.fixture(
    scope="module",
    params=[pytest.param(commit, marks=pytest.mark.xdist_group(commit)) for commit in EARLIER],
)
def earlier(request, tmp_path_factory):
    """An earlier release, installed from the project's history and used. Tests take copies."""
    commit, files = request.param, tmp_path_factory.mktemp("release")
    archive, pins = files / "tercet.tar.gz", files / "pins.txt"
    run("git", "archive", "--prefix=tercet/", "--output", archive, commit, cwd=ROOT)
    pins.write_text(run("git", "show", f"{commit}:requirements.txt", cwd=ROOT))
    computer = Computer.new(tmp_path_factory.mktemp("earlier"))
    computer.install(archive, pins)
    with computer.serve() as server:
        member = Visitor(server.port).sign_up("ada")
        game = member.begin("junior").finish()
        cards = enrol_a_pupil(member) if EARLIER[commit] else {}
        assert bool(cards) == EARLIER[commit]
    return EarlierSite(computer, member, game, cards)


@pytest.mark.parametrize("source", [wheel, git_url])
def test_pip_replaces_an_earlier_release_and_its_site_plays_on(earlier, tmp_path, sources, source):
    computer = earlier.computer.copy(tmp_path / "computer")
    assert "Version: 1.0.0\n" in computer.pip("show", "tercet")
    computer.install(sources(source))
    assert computer.tercet.run("--version").stdout == f"Tercet {__version__}\n"

    with computer.serve() as server:
        member = Visitor(server.port)
        member.cookies = deepcopy(earlier.member.cookies)
        page = read(member.get(earlier.game.url))
        assert page.by_id("result")["data-ms"] == earlier.game.result["data-ms"]
        assert_static_files_load(member, page)
        assert member.begin("sprint10").finish().finds == 10
        read(Visitor(server.port).sign_in("ada"), 302)

        for name, card in earlier.cards.items():
            for address, fields in ((card["link"], {}), ("/card/", {"words": card["words"]})):
                pupil = Visitor(server.port)
                read(pupil.get(address))
                read(pupil.post(address, fields), 302)
                assert name in read(pupil.get("/")).all("header")[0].text
            assert pupil.begin("sprint10").finish().finds == 10

    assert len(list(computer.folder.glob("home/**/backups/before-migrating-*"))) == 1
