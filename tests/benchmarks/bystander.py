"""A bystander's slowest claim on `serve`, beside each long job

The site has a player with 10,000 Classic games, and 2,000 guests who are long gone.
"""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from threading import Event

from tests.games.views.markup import read
from tests.hosting.visitors import Visitor
from tests.password import PASSWORD

from .clubs import CROWD, seed_crowd
from .players import instance_in, seed

BUDGET_MS = 500
THINKING_S = 0.05
SIGN_UPS = 8


@contextmanager
def _beside(report, what, bystander):
    """Time a steady player's claims for as long as the block runs."""
    stopping, times = Event(), []

    def play():
        game = bystander.begin()
        while not times or not stopping.wait(THINKING_S):
            claim, began = game.next_claim(), time.perf_counter()
            read(game.claim(claim))
            times.append((time.perf_counter() - began) * 1000)
            if game.result:
                game = bystander.begin()

    began = time.monotonic()
    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(play)
        while not times and not playing.done():
            time.sleep(THINKING_S)
        try:
            yield
        finally:
            stopping.set()
        playing.result()
    measured = f"{max(times):.0f} ms, of {len(times)} claims in {time.monotonic() - began:.0f} s"
    report.budget(what, measured, f"at most {BUDGET_MS} ms", max(times) <= BUDGET_MS)


def _sign_up_with_mail(port, number):
    fields = {"username": f"mailed{number}", "email": f"mailed{number}@example.org"}
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    read(Visitor(port).post("/accounts/signup/", fields | passwords), 302)


def run(report, scratch, options):
    # This mail server takes connections and never says a word.
    with socket.create_server(("127.0.0.1", 0)) as silent:
        instance = instance_in(scratch / "data")
        instance.settings["TERCET_SITE_URL"] = "http://127.0.0.1"
        instance.settings["TERCET_EMAIL_URL"] = f"smtp://127.0.0.1:{silent.getsockname()[1]}"
        site = seed(instance, "devotee_and_gone_guests", 10_000, 2000)
        with instance.serve() as server:
            _run_jobs(report, instance, server.port, site)


def _run_jobs(report, instance, port, site):
    bystander = Visitor(port).sign_up("bystander")
    admin, devotee = Visitor(port), Visitor(port)
    read(admin.sign_in(site["admin"]), 302)
    devotee.begin("sprint10").finish()
    elsewhere = replace(instance, settings=instance.settings | {"TERCET_TIME_ZONE": "Asia/Tokyo"})

    with _beside(report, "cleanup", bystander):
        assert "removed: 2000" in instance.run("cleanup").stdout
    with _beside(report, "backup", bystander):
        instance.run("backup", instance.folder / "backup.sqlite3")
    with _beside(report, "demo_data", bystander):
        instance.run("demo_data", "--players", 2, "--games", 200)
    with _beside(report, "Voiding one of 10,000 games", bystander):
        ruling = {"action": "void", "_selected_action": site["best_game"], "reason": "A test"}
        read(admin.post("/admin/games/game/", ruling), 302)
    with _beside(report, "Signing in to 10,000 games from a guest", bystander):
        read(devotee.sign_in(site["devotee"]), 302)
    what = f"{SIGN_UPS} sign-ups against a silent mail server"
    with _beside(report, what, bystander), ThreadPoolExecutor(SIGN_UPS) as pool:
        list(pool.map(_sign_up_with_mail, [port] * SIGN_UPS, range(SIGN_UPS)))
    with _beside(report, "verify_games --rebuild, in a new time zone", bystander):
        # The bystander's newest games are still in the old zone, so the check itself may fail.
        assert "Rebuilt" in elsewhere.run("verify_games", "--rebuild", check=False).stdout
    with _beside(report, "Deleting a player with 10,000 games", bystander):
        read(devotee.post("/accounts/delete/", {"password": PASSWORD}), 302)

    # This comes last, because the club's games are copies that `verify_games` would refuse.
    club, teacher = seed_crowd(instance, CROWD), Visitor(port)
    teacher.cookies["sessionid"] = club["teacher"]
    with _beside(report, f"Deleting a club of {CROWD:,}", bystander):
        read(teacher.post(f"{club['club']}delete/", {}), 302)
