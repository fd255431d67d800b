"""Signed-in players who each find a set every 5 s or so, on loopback

Each loads a result's details when a game ends, as a browser does.
One player in ten has 100 games behind them, and now and then opens their stats or a leaderboard.
A crowd plays three times, and its percentiles are the medians of those runs.
"""

import asyncio
import resource
import shutil
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from statistics import median, quantiles

from tests.hosting.servers import Instance, Postgres, find_program

from .players import Player, instance_in, seed

WARM_UP_S = 10
RUN_S = 20
RUNS = 3
STUDIOUS_ONE_IN = 10
PAGE_CHANCE = 0.1
PAGES = ("/stats/?mode=classic", "/leaderboards/?mode=classic&period=week")
# A crowd is held to the budget of the first of these sizes that it does not exceed.
P99_BUDGETS_MS = {500: 100, 750: 250, 1000: 500}
MEMORY_BUDGET_MB = 300


@dataclass
class Tally:
    claims: list = field(default_factory=list)
    pages: list = field(default_factory=list)
    results: list = field(default_factory=list)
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
            if not player.game:
                tally.results += [(await player.read_result(reply)).ms] * counts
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
        runs = [asyncio.run(_crowd(players[:count], server.port)) for _ in range(RUNS)]
        p99s = [quantiles(run.claims, n=100)[98] for run in runs]
        p50, p99 = median(median(run.claims) for run in runs), median(p99s)
        errors, memory = [error for run in runs for error in run.errors], server.memory_mb()
        what = f"{name}, {count} players"
        measured = (
            f"{median(len(run.claims) for run in runs) / RUN_S:.0f} claims/s, p50 {p50:.1f} ms, "
            f"p99 {p99:.0f} ms ({', '.join(f'{ms:.0f}' for ms in p99s)}), "
            f"{len(errors)} errors, {memory:.0f} MB, {sum(len(run.pages) for run in runs)} pages, "
            f"{sum(len(run.results) for run in runs)} results"
        )
        if limit := next((ms for size, ms in P99_BUDGETS_MS.items() if count <= size), None):
            is_met = p99 < limit and memory <= MEMORY_BUDGET_MB and not errors
            budget = f"p99 under {limit} ms, no errors, {MEMORY_BUDGET_MB} MB"
            report.budget(what, measured, budget, is_met)
        else:
            report.figure(what, measured)
        if errors:
            report.figure("  the first error", errors[0])
    check = instance.run("verify_games", check=False)
    verdict = (check.stdout + check.stderr).splitlines()[-1]
    report.budget(f"{name}, verify_games", verdict, "clean", check.returncode == 0)


@contextmanager
def _serve(seeded):
    copy = Instance(seeded.folder.with_name("serve"), seeded.settings)
    shutil.copytree(seeded.folder, copy.folder)
    with copy.serve() as server:
        yield "serve on SQLite", copy, server


@contextmanager
def _gunicorn(seeded):
    with Postgres() as cluster:
        instance = Instance(seeded.folder, seeded.settings | {"DATABASE_URL": cluster.url})
        instance.run("import_sqlite", seeded.database)
        with instance.gunicorn() as server:
            yield "gunicorn on PostgreSQL", instance, server


SERVERS = {"serve": _serve, "gunicorn": _gunicorn}


def run(report, scratch, options):
    if "gunicorn" in options.server and not find_program("initdb"):
        sys.exit("The run on gunicorn needs PostgreSQL, which is not installed.")
    # Each player takes a file, and many systems allow a process only 1,024 unless it asks.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, max(options.players) + 100), hard))
    seeded = instance_in(scratch / "seeded")
    seats = seed(seeded, "mid_game", max(options.players), STUDIOUS_ONE_IN, 100)
    for choice in dict.fromkeys(options.server):
        with SERVERS[choice](seeded) as (name, instance, server):
            _measure(report, name, instance, server, seats, options.players)
