"""Classic games in Chromium: the round trips that a player waits for cards"""

from statistics import mean, median

from playwright.sync_api import sync_playwright

from tests.browser.chromium import chromium_path
from tests.browser.frames import play_by_frames

from .players import instance_in, seed

GAMES = 20
FULL_BOARD = 12
# Apart from those after a find, a game waits for one reply: its first board.
FIRST_BOARD = 1


def _play(page, number):
    page.goto("/")
    page.get_by_role("button", name="Play now").click()
    page.wait_for_selector("#board button[data-card]")
    return play_by_frames(page, seed=number + 1)


def run(report, scratch, options):
    instance = instance_in(scratch / "data")
    (session,) = seed(instance, "members", 1, 0)
    with instance.serve() as server, sync_playwright() as playwright:
        url = f"http://127.0.0.1:{server.port}"
        browser = playwright.chromium.launch(executable_path=chromium_path(playwright))
        page = browser.new_page(base_url=url)
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": url}])
        games = [_play(page, number) for number in range(GAMES)]

    waits = [FIRST_BOARD + sum(find.waited for find in game) for game in games]
    measured = f"{mean(waits):.2f} of {mean(map(len, games)) + FIRST_BOARD:.1f}"
    report.budget(f"Trips waited, as a mean of {GAMES} games", measured, "5", mean(waits) <= 5)

    finds = [find for game in games for find in game]
    usual = [find for find in finds if len(find.before) == len(find.after) == FULL_BOARD]
    drawn = sum(not find.waited for find in usual)
    what = "Boards of 12 refilled by the next frame"
    report.budget(what, f"{drawn} of {len(usual)}", "all", drawn == len(usual))
    undone = sum(find.took_back for find in finds)
    report.budget("Replies that redrew a card shown ahead", undone, "none", not undone)
    picking_ms = median(find.picking_ms for find in finds)
    report.figure("The page's work for three picks and a deal", f"{picking_ms:.1f} ms")
