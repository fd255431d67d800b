"""Draws the icons and the pictures for chats. Run `python -m docs.pictures.draw` and commit them.

The cards come from the site's own sprite. They are the same for every link, so they spoil nothing.
"""

import shutil
from pathlib import Path

from django.conf import settings
from django.template import Context, Engine
from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
STATIC = ROOT / "games/static/games"
ENGINE = Engine(dirs=[str(ROOT / "templates"), str(Path(__file__).parent)])
INKS = ("#d42a00", "#00a082", "#4b1e9b")

# A heading, a line under it, and a set. A card's digits are its number, shape, shading and colour.
PREVIEWS = {
    "challenge": ("You are challenged", "Same cards. Who is faster?", "0201 1012 2120"),
    "puzzle": ("The Daily", "One puzzle a day, the same for everyone.", "0020 1211 2102"),
    "profile": ("Meet a player", "Can you beat their best?", "2112 1220 0001"),
}
# Each icon's size, and the share of it that the drawing takes. Phones cut their own shape out of
# the last two, so those are white to the edge. Android may keep only the middle 80%, as a circle.
ICONS = {
    "192": (192, None),
    "512": (512, None),
    "maskable": (512, 0.8),
    "apple-touch": (180, 1.0),
}


def face(code: str) -> dict[str, object]:
    return {"figure": code[:3], "ink": INKS[int(code[3])]}


def save(page: Page, html: str, width: int, height: int, name: str) -> None:
    page.set_viewport_size({"width": width, "height": height})
    page.set_content(html)
    page.screenshot(path=STATIC / f"{name}.png", omit_background=True)


def draw(page: Page) -> None:
    icon = (STATIC / "icon.svg").read_text()
    for name, (heading, line, codes) in PREVIEWS.items():
        cards = [face(code) for code in codes.split()]
        values = {"name": name, "heading": heading, "line": line, "cards": cards, "icon": icon}
        html = ENGINE.get_template("preview.html").render(Context(values, use_l10n=False))
        save(page, html, 1200, 630, f"previews/{name}")
    for name, (size, share) in ICONS.items():
        style = "body { margin: 0 } svg { display: block }"
        if share:
            style += f"html {{ background: #fff }} svg {{ scale: {share} }}"
            style += "rect:first-child { display: none }"
        save(page, f"<style>{style}</style>{icon}", size, size, f"icons/{name}")


if __name__ == "__main__":
    settings.configure()
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        draw(playwright.chromium.launch(executable_path=chromium).new_page())
