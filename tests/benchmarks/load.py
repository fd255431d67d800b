"""Signed-in players who each find a set every 5 s or so, on loopback

One player in ten has 100 games behind them, and now and then opens their stats or a leaderboard.
"""

import asyncio
import time
from dataclasses import dataclass, field
from random import Random
from statistics import quantiles

from tests.hosting.servers import Instance, Postgres, find_program

from .players import Player, instance_in, seed

WARM_UP_S = 10
RUN_S = 45
STUDIOUS_ONE_IN = 10
PAGE_CHANCE = 0.1
PAGES = ("/stats/?mode=classic", "/leaderboards/?mode=classic&period=week")
BUDGET = {"players": 500, "p99_ms": 100, "memory_mb": 200}


@dataclass
class Tally:
    claims: list = field(default_factory=list)
    pages: list = field(default_factory=list)
    errors: list = field(default_factory=list)


async def _play(index, player, port, begins, tally):
    random = Random(index)
    await asyncio.sleep(random.uniform(0, WARM_UP_S / 2))
    try:
        await player.connect(port)
        await player.open_game()
        while time.monotonic() + (thought := random.uniform(2.5, 7.5)) < begins + RUN_S:
            await asyncio.sleep(thought)
            counts = time.monotonic() >= begins
            reply = await player.find()
            tally.claims += [reply.ms] * counts
            if index % STUDIOUS_ONE_IN == 0 and random.random() < PAGE_CHANCE:
                tally.pages += [(await player.request(random.choice(PAGES))).ms] * counts
            if not player.game:
                await player.open_game()
        await asyncio.sleep(max(0, begins + RUN_S - time.monotonic()))
        player.writer.close()
    except (AssertionError, OSError, asyncio.IncompleteReadError) as error:
        tally.errors.append(repr(error))


async def _crowd(players, port):
    tally, begins = Tally(), time.monotonic() + WARM_UP_S
    await asyncio.gather(
        *(_play(i, player, port, begins, tally) for i, player in enumerate(players))
    )
    return tally


def _measure(report, name, instance, server, seats, crowds):
    players = [Player(*seat) for seat in seats]
    for count in crowds:
        tally = asyncio.run(_crowd(players[:count], server.port))
        percentiles = quantiles(tally.claims, n=100)
        p50, p99, memory = percentiles[49], percentiles[98], server.largest_process_mb()
        what = f"{name}, {count} players"
        measured = (
            f"{len(tally.claims) / RUN_S:.0f} claims/s, p50 {p50:.1f} ms, p99 {p99:.0f} ms, "
            f"{len(tally.errors)} errors, {memory:.0f} MB, {len(tally.pages)} pages"
        )
        if count <= BUDGET["players"]:
            is_met = p99 < BUDGET["p99_ms"] and memory <= BUDGET["memory_mb"] and not tally.errors
            report.budget(what, measured, "p99 under 100 ms, no errors, 200 MB", is_met)
        else:
            report.figure(what, measured)
        if tally.errors:
            report.figure("  the first error", tally.errors[0])
    check = instance.run("verify_games", check=False)
    verdict = (check.stdout + check.stderr).splitlines()[-1]
    report.budget(f"{name}, verify_games", verdict, "clean", check.returncode == 0)


def run(report, scratch, options):
    sqlite = instance_in(scratch / "sqlite")
    seats = seed(sqlite, "mid_game", max(options.players), STUDIOUS_ONE_IN, 100)
    sqlite.run("backup", scratch / "seeded.sqlite3")
    with sqlite.serve() as server:
        _measure(report, "serve on SQLite", sqlite, server, seats, options.players)

    if not find_program("initdb"):
        report.figure("gunicorn on PostgreSQL", "skipped: PostgreSQL is not installed")
        return
    with Postgres() as cluster:
        postgres = Instance(sqlite.folder, sqlite.settings | {"DATABASE_URL": cluster.url})
        postgres.run("import_sqlite", scratch / "seeded.sqlite3")
        with postgres.gunicorn() as server:
            _measure(report, "gunicorn on PostgreSQL", postgres, server, seats, options.players)
