"""A whole class signs in and starts a round together, from one address, with rate limits on."""

import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Barrier
from urllib.parse import urlsplit

import pytest

from tests.games.views.markup import read
from tests.hosting.visitors import PATIENCE_S, Play, Visitor

pytestmark = pytest.mark.hosting

NAMES = [f"Pupil {letter}{vowel}" for letter in "BCDFGHJK" for vowel in "aeiou"]


@contextmanager
def on_serve(instance, request):
    with instance.serve() as server:
        yield server


@contextmanager
def on_gunicorn(instance, request):
    instance.settings["DATABASE_URL"] = request.getfixturevalue("new_database")()
    instance.settings["TERCET_SECRET_KEY"] = secrets.token_urlsafe(50)
    instance.run("prepare")
    with instance.gunicorn("--workers=4") as server:
        yield server


def follow(reply):
    read(reply, 302)
    return reply.headers["Location"]


def with_words(pupil, card):
    (words,) = (one.text for one in card.all(having="class") if "card-words" in one["class"])
    read(pupil.get("/card/"))
    return pupil.post("/card/", {"words": words})


def with_link(pupil, card):
    link = urlsplit(card["data-link"])
    read(pupil.get(link.path))
    read(pupil.post(link.path, {"key": link.fragment, "ask": "on"}))
    return pupil.post(link.path, {"key": link.fragment})


@pytest.mark.parametrize("start", [on_serve, on_gunicorn], ids=["serve", "gunicorn"])
def test_forty_pupils_sign_in_and_start_a_round_at_once(instance, start, request):
    instance.settings["TERCET_RATE_LIMITS"] = "on"
    with start(instance, request) as server:
        teacher = Visitor(server.port).sign_up("Teacher")
        club = follow(teacher.post("/clubs/new/", {"name": "Year 5"}))
        sheet = read(teacher.post(f"{club}pupils/", {"names": "\n".join(NAMES), "checked": "on"}))
        cards = sheet.all("li", "data-link")
        assert len(cards) == len(NAMES) == 40
        round_ = follow(teacher.post(f"{club}rounds/new/", {"mode": "junior"}))
        together = Barrier(len(cards))

        def join_in(card, sign_in):
            pupil = Visitor(server.port)
            together.wait(PATIENCE_S)
            home = read(pupil.get(follow(sign_in(pupil, card))))
            assert card.all("h3")[0].text in home.text
            game = follow(pupil.post(f"{round_}play/", {}))
            read(pupil.get(game))
            return Play(pupil, game)

        # Most type their words, which cost the server more than a link does.
        ways = [with_words] * 35 + [with_link] * 5
        began = time.monotonic()
        with ThreadPoolExecutor(len(cards)) as pool:
            games = list(pool.map(join_in, cards, ways))
        print(f"The class was playing after {time.monotonic() - began:.1f} s.")

        assert len({game.url for game in games}) == 40
        (board,) = {tuple(game.page.codes) for game in games}
        assert board
        assert "Traceback" not in server.log
