"""A find over HTTP on `serve`, against a signed-in request that does nothing (medians)"""

import asyncio
from statistics import median

from .players import Player, instance_in, seed

FINDS = 1000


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
    replies = [reply for reply in finds if 'id="result"' not in reply.body]
    plain = [len(reply.body.encode()) for reply in replies]
    report.figure("Its HTML", f"{median(plain):.0f} bytes, and {max(plain)} at most")
    sizes = [reply.sent_bytes for reply in replies]
    measured = f"{median(sizes):.0f} bytes, and {max(sizes)} at most"
    report.budget("Its reply, as sent", measured, "at most 4 KB", max(sizes) <= 4 * 1024)
