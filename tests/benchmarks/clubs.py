"""A club's pages, polls and claims, on `serve`, as its members and their games grow (medians)"""

import asyncio
import json
import re
import time
from contextlib import closing
from http.client import HTTPConnection
from statistics import median

from .players import ROUNDS, Player, instance_in, median_times, seed

BOARDS = "leaderboard/?mode=sprint10"
PROGRESS = "progress/"
CLASS, CROWD = 30, 2000
LATECOMERS = 15
# Each is who asks, and for what. The pupil has the slowest result of those seeded.
POLLS = {
    "a round's table": ("pupil", "{round}?page=1"),
    "the projector": ("teacher", "{round}projector/?times=shown"),
    "who is stuck": ("teacher", "{club}rounds/stuck/?"),
    "Progress": ("teacher", "{club}" + PROGRESS + "?page=1"),
    "Home's rounds": ("pupil", "/clubs/rounds/?"),
}
PAGES = {
    "Home": ("pupil", "/"),
    "Your clubs": ("pupil", "/clubs/"),
    "The first tab, for an organiser": ("teacher", "{club}"),
    "The first tab, for a pupil": ("pupil", "{club}"),
    "Standings": ("teacher", "{club}standings/"),
    "Settings": ("teacher", "{club}settings/"),
    "Pupils": ("teacher", "{club}pupils/"),
    "Rounds": ("pupil", "{club}rounds/"),
    "Boards": ("pupil", "{club}" + BOARDS),
    "Progress": ("teacher", "{club}" + PROGRESS),
    "Progress by a figure": ("teacher", "{club}" + PROGRESS + "?sort=-time"),
    "One member": ("teacher", "{member}"),
    "A round, for an organiser": ("teacher", "{round}"),
    "A round": ("pupil", "{round}"),
    "The projector": ("teacher", "{round}projector/"),
}


def seed_crowd(instance, size):
    """What `crowds.on_a_server` gives."""
    call = f"print(json.dumps(crowds.on_a_server({size}, {LATECOMERS})))"
    program = f"import json; from tests.games.clubs import crowds; {call}"
    return json.loads(instance.run("shell", "--verbosity=0", "--command", program).stdout)


def run(report, scratch, options):
    _as_games_grow(report, instance_in(scratch / "games"))
    _as_members_grow(report, instance_in(scratch / "members"))


def _as_games_grow(report, instance):
    small, large = seed(instance, "club", 4, 50), seed(instance, "club", 40, 50)
    new = seed(instance, "club", 40, 5)
    with instance.serve() as server:

        def times(page, *clubs):
            return median_times(*((server.port, session, path + page) for session, path in clubs))

        few, many, beginners = times(PROGRESS, small, large, new)
        report.slowdown("Progress of 40 members against 4", many, few, at_most=3)
        report.slowdown("Progress with 50 games each against 5", many, beginners, at_most=1.5)
        boards = times(BOARDS, large, new)
        report.slowdown("Boards with 50 games each against 5", *boards, at_most=1.5)


def _as_members_grow(report, instance):
    clubs = seed_crowd(instance, CROWD), seed_crowd(instance, CLASS)

    def compare(what, times):
        report.slowdown(f"{what}, {CROWD:,} against {CLASS}", *times, at_most=1.5)

    def visits(who, path):
        return [(server.port, club[who], path.format(**club)) for club in clubs]

    with instance.serve() as server:
        claims, last_claims = asyncio.run(_claim_times(server.port, clubs))
        compare("A claim", claims)
        compare("A last claim", last_claims)
        for what, visit in POLLS.items():
            compare(f"An idle poll of {what}", _poll_times(visits(*visit)))
        for what, visit in PAGES.items():
            compare(what, median_times(*visits(*visit)))


async def _claim_times(port, clubs):
    claims, last_claims = [[] for _ in clubs], [[] for _ in clubs]
    for seats in zip(*(club["seats"] for club in clubs), strict=True):
        for index, seat in enumerate(seats):
            player = await Player(*seat).connect(port)
            await player.open_game()
            claims[index].append((await player.find()).ms)
            last_claims[index].append((await player.find()).ms)
            assert player.game is None
    return list(map(median, claims)), list(map(median, last_claims))


def _poll_times(visits):
    """Takes the visits in turn, as `median_times` does."""
    with closing(HTTPConnection("127.0.0.1", visits[0][0])) as connection:

        def poll(session, path, status):
            began = time.perf_counter()
            headers = {"Cookie": f"sessionid={session}", "HX-Request": "true"}
            connection.request("GET", path, headers=headers)
            reply = connection.getresponse()
            body = reply.read().decode()
            assert reply.status == status, f"{path}: {reply.status}"
            return body, (time.perf_counter() - began) * 1000

        polls = []
        for _, session, path in visits:
            stamp = re.search(r'data-seen="(\w+)"', poll(session, path, 200)[0])[1]
            polls.append((session, f"{path}&seen={stamp}"))
        rounds = [[poll(*one, 204)[1] for one in polls] for _ in range(ROUNDS)]
    return [median(times) for times in zip(*rounds, strict=True)]
