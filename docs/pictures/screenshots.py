"""Retakes the pictures in docs/images. Run `python -m docs.pictures.screenshots` and commit them.

Each is of a real site, served from a scratch folder and played in Chromium.
"""

from base64 import b64decode
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from games.engine import code_of, find_sets, parse_code
from tests.benchmarks.players import instance_in, seed
from tests.browser.chromium import chromium_path

IMAGES = Path(__file__).resolve().parents[1] / "images"
LAPTOP = {"width": 1100, "height": 800}
SMALL_WINDOW = {"width": 800, "height": 430}
MARGIN = 12
FINDS = 3
LOOK_MS = 900
PICK_MS = 350
# Browsers slow down a GIF whose frames are much shorter than this.
FRAME_MS = 40


def save(png: bytes, name: str) -> None:
    """With a palette, which makes the file much smaller."""
    picture = Image.open(BytesIO(png)).convert("RGB")
    palette = picture.quantize(255, method=Image.Quantize.MAXCOVERAGE, kmeans=1)
    palette.save(IMAGES / name, optimize=True)


def save_page(page: Page, path: str, name: str, *, down_to: str) -> None:
    page.goto(path, wait_until="networkidle")
    last = page.locator(down_to).first.bounding_box()
    clip = {"x": 0, "y": 0, "width": LAPTOP["width"], "height": last["y"] + last["height"] + MARGIN}
    save(page.screenshot(full_page=True, clip=clip), name)


def save_cards(page: Page, name: str) -> None:
    page.goto("/clubs/")
    page.locator("[name=name]").fill("Class 4B")
    page.get_by_role("button", name="Make the club").click()
    page.get_by_role("link", name="Pupils", exact=True).click()
    page.locator("[name=names]").fill("Ada\nBen\nCleo\nDev")
    page.get_by_role("button", name="Check the names").click()
    page.get_by_role("button", name="Make sign-in cards").click()
    save(page.locator("#sheet").screenshot(), name)


def save_guide(page: Page, name: str) -> None:
    """The method's first step, on the first board of a Classic game."""
    page.goto("/games/?mode=classic&sort=result")
    game = page.locator("tbody a[href^='/games/']").first.get_attribute("href")
    page.goto(f"{game.removesuffix('review/')}review/?turn=0", wait_until="networkidle")
    page.locator("#guide-next").click()
    page.mouse.move(0, 0)
    box = page.locator("#step .step").bounding_box()
    clip = {"x": 0, "y": box["y"] - MARGIN, "width": LAPTOP["width"]}
    clip["height"] = box["height"] + MARGIN
    save(page.screenshot(full_page=True, clip=clip, animations="disabled"), name)


def play(page: Page) -> None:
    cards = page.locator("#board button[data-card]")
    for _ in range(FINDS):
        page.wait_for_timeout(LOOK_MS)
        codes = cards.evaluate_all("cards => cards.map(card => card.dataset.card)")
        for card in find_sets([parse_code(code) for code in codes])[0]:
            page.wait_for_timeout(PICK_MS)
            page.locator(f'#board [data-card="{code_of(card)}"]').click(force=True)
    page.wait_for_timeout(LOOK_MS)


def film_play(page: Page) -> dict[int, bytes]:
    """What Chromium draws during a few finds, by the moment in milliseconds."""
    chromium, frames = page.context.new_cdp_session(page), {}

    def keep(frame: dict[str, Any]) -> None:
        moment = round(frame["metadata"]["timestamp"] * 1000 / FRAME_MS) * FRAME_MS
        frames[moment] = b64decode(frame["data"])
        chromium.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    chromium.on("Page.screencastFrame", keep)
    chromium.send("Page.startScreencast", {"format": "png"})
    play(page)
    chromium.send("Page.stopScreencast")
    return dict(sorted(frames.items()))


def save_animation(page: Page, name: str) -> None:
    page.goto("/modes/")
    page.set_viewport_size(SMALL_WINDOW)
    page.locator("#mode-classic").get_by_role("button").click()
    page.wait_for_selector("#board button[data-card]")
    # The cards fade in, and the first frame is all that some readers see.
    page.wait_for_timeout(LOOK_MS)
    frames = film_play(page)
    pictures = [Image.open(BytesIO(png)).convert("RGB") for png in frames.values()]
    # With one palette for all frames, each stores only the pixels that changed.
    palette = pictures[-1].quantize(255)
    first, *rest = (one.quantize(palette=palette, dither=Image.Dither.NONE) for one in pictures)
    durations = [later - earlier for earlier, later in pairwise(frames)] + [LOOK_MS]
    first.save(IMAGES / name, save_all=True, append_images=rest, duration=durations, loop=0)


def take_all(folder: Path) -> None:
    instance = instance_in(folder)
    # Sign-in cards print the site's address, which should not be this machine's.
    instance.settings["TERCET_SITE_URL"] = "http://tercet.example.org"
    session = seed(instance, "trainee", 120)
    with instance.serve() as server, sync_playwright() as playwright:
        url = f"http://127.0.0.1:{server.port}"
        browser = playwright.chromium.launch(executable_path=chromium_path(playwright))
        page = browser.new_page(base_url=url, viewport=LAPTOP)
        save_page(page, "/", "home.png", down_to="#first-steps")

        page.context.add_cookies([{"name": "sessionid", "value": session, "url": url}])
        save_page(page, "/stats/", "stats.png", down_to="section:has-text('Results over time')")
        save_page(page, "/train/", "train.png", down_to="#progress")
        save_guide(page, "guide.png")
        save_cards(page, "cards.png")

        page.context.clear_cookies()
        save_animation(page, "play.gif")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        take_all(Path(scratch) / "data")
