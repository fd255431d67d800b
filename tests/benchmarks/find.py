"""A find over HTTP on `serve`, against a signed-in request that does nothing (medians)"""

import asyncio
from statistics import median

from .players import Player, instance_in, seed

FINDS = 1000


async def _alternate(port, session):
    player = await Player(session).connect(port)
    finds, nothings = [], []
    while len(finds) < FINDS:
        if not player.game:
            await player.open_game()
        finds.append(await player.find())
        nothings.append(await player.request("/nothing/"))
    return finds, nothings


def run(report, scratch, options):
    instance = instance_in(scratch / "data")
    (session,) = seed(instance, "members", 1, 0)
    with instance.serve() as server:
        finds, nothings = asyncio.run(_alternate(server.port, session))
    find_ms, nothing_ms = (median(reply.ms for reply in replies) for replies in (finds, nothings))
    report.slowdown("A find", find_ms, nothing_ms, at_most=3)
    sizes = [len(reply.body.encode()) for reply in finds if 'id="result"' not in reply.body]
    measured = f"{median(sizes):.0f} bytes, and {max(sizes)} at most"
    report.budget("Its reply", measured, "at most 4 KB", max(sizes) <= 4 * 1024)
