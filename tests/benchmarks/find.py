"""A find over HTTP on `serve`, against a request that does nothing and by mode (medians)"""

import asyncio
import re
from statistics import median

from games.engine import MODES, parse_code

from .players import Player, instance_in, seed

FINDS = 1000
FINDS_PER_MODE = 200
# A player gets one Daily a day, and a game of Blitz ends only with its time.
COMPARED = [key for key in MODES if key not in {"daily", "blitz"}]


class ModePlayer(Player):
    """Finds claims by the rules of any mode."""

    def __init__(self, session, key):
        super().__init__(session, deal=("/games/new/", {"mode": key}))
        self.pattern = MODES[key].pattern

    def cards_in(self, body):
        stated = dict(re.findall(r'data-(links|found)="([\d, ]+)"', body))
        self.links = tuple(map(parse_code, stated.get("links", "").split()))
        self.found = [
            tuple(map(parse_code, one.split(","))) for one in stated.get("found", "").split()
        ]
        return super().cards_in(body)

    def choose(self):
        claims = self.pattern.new_claims(self.links, (), tuple(self.cards))
        return next(claim for claim in claims if claim not in self.found)


async def _in_turn(port, session):
    """A find of each mode in turn, so that a slow moment of the machine's falls on all alike."""
    players = {key: await ModePlayer(session, key).connect(port) for key in COMPARED}
    finds = {key: [] for key in COMPARED}
    for _ in range(FINDS_PER_MODE):
        for key, player in players.items():
            if not player.game:
                await player.open_game()
            finds[key].append(await player.find())
    return finds


def compare_modes(report, port, session):
    finds = asyncio.run(_in_turn(port, session))
    times = {key: median(reply.ms for reply in replies) for key, replies in finds.items()}
    classic_ms = times.pop("classic")
    for key, ms in times.items():
        report.slowdown(
            f"A find in {MODES[key].name}, against Classic", ms, classic_ms, at_most=1.5
        )
    replies = [reply for each in finds.values() for reply in each]
    most = max(reply.sent_bytes for reply in replies if 'id="result"' not in reply.body)
    report.budget("Any mode's reply, as sent", f"{most} bytes", "at most 4 KB", most <= 4 * 1024)


async def _alternate(port, player):
    await player.connect(port)
    finds, nothings = [], []
    while len(finds) < FINDS:
        if not player.game:
            await player.open_game()
        finds.append(await player.find())
        nothings.append(await player.request("/nothing/"))
    return finds, nothings


def measure(report, what, port, player):
    finds, nothings = asyncio.run(_alternate(port, player))
    find_ms, nothing_ms = (median(reply.ms for reply in replies) for replies in (finds, nothings))
    report.slowdown(what, find_ms, nothing_ms, at_most=3)
    return finds


def run(report, scratch, options):
    instance = instance_in(scratch / "data")
    (session,) = seed(instance, "members", 1, 0)
    with instance.serve() as server:
        finds = measure(report, "A find", server.port, Player(session))
        compare_modes(report, server.port, session)
    replies = [reply for reply in finds if 'id="result"' not in reply.body]
    plain = [len(reply.body.encode()) for reply in replies]
    report.figure("Its HTML", f"{median(plain):.0f} bytes, and {max(plain)} at most")
    sizes = [reply.sent_bytes for reply in replies]
    measured = f"{median(sizes):.0f} bytes, and {max(sizes)} at most"
    report.budget("Its reply, as sent", measured, "at most 4 KB", max(sizes) <= 4 * 1024)
