"""The CPU that `serve` spends on a whole Classic game, against an earlier release

Both servers run at once and take games in turn, so that a slow moment falls on both alike.
"""

import asyncio
import re
import shutil
import subprocess
import sys

from games.engine import parse_code
from tests.hosting.servers import ROOT

from .players import Player, instance_in, seed

BASELINE = "29f7ff7"
# That release's server, which Tercet does not otherwise need.
BASELINE_PACKAGES = ("uvicorn==0.58.0", "a2wsgi==1.10.11")
BUDGET = 0.7
PLAYERS = 6
EARLIER_GAMES = 20
ROUNDS = 12
_SLOT = re.compile(r'id="slot-(\d+)"[^>]*?(?:data-card="(\d{4})"|hx-swap-oob="delete")')


class BaselinePlayer(Player):
    """That release's replies state only the slots that have changed."""

    async def open_game(self):
        self.slots = {}
        await super().open_game()

    def cards_in(self, body):
        self.slots |= dict(_SLOT.findall(body))
        return [parse_code(code) for code in self.slots.values() if code]


def _check_out(folder):
    archive = folder.with_suffix(".zip")
    subprocess.run(["git", "archive", f"--output={archive}", BASELINE], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, folder)
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--target", folder]
    subprocess.run([*install, *BASELINE_PACKAGES], check=True)
    return folder


async def _play_a_game(player):
    await player.open_game()
    while player.game:
        reply = await player.find()
    await player.read_result(reply)


async def _ms_a_game(servers, sessions):
    async def play_a_round():
        for kind, server, seats in zip((Player, BaselinePlayer), servers, sessions, strict=True):
            players = [await kind(session).connect(server.port) for session in seats]
            await asyncio.gather(*map(_play_a_game, players))
            for player in players:
                player.writer.close()

    # The first games load templates and fill caches, in each worker.
    for _ in range(2):
        await play_a_round()
    before = [server.cpu_s() for server in servers]
    for _ in range(ROUNDS):
        await play_a_round()
    return [
        (server.cpu_s() - began) * 1000 / (ROUNDS * PLAYERS)
        for server, began in zip(servers, before, strict=True)
    ]


def run(report, scratch, options):
    checkout = options.baseline or _check_out(scratch / "checkout")
    today, earlier = instance_in(scratch / "today"), instance_in(scratch / "earlier", checkout)
    sessions = [seed(site, "members", PLAYERS, EARLIER_GAMES) for site in (today, earlier)]
    with today.serve() as ours, earlier.serve() as theirs:
        times = asyncio.run(_ms_a_game([ours, theirs], sessions))
    report.slowdown(f"A whole game, against {BASELINE}", *times, at_most=BUDGET)
