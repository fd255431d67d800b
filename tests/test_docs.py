"""Every link in the manual, and every mention of it in the source, leads somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
SOURCE_FOLDERS = ("accounts", "config", "docs", "games", "templates", "tests")
SOURCE_SUFFIXES = {".conf", ".css", ".html", ".js", ".md", ".po", ".py", ".txt"}


def name_of(path):
    return path.relative_to(ROOT).as_posix()


def prose_of(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links_in(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page)):
        path, _, anchor = link.partition("#")
        yield link, (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_and_anchor_resolves(page):
    broken = [
        link
        for link, target, anchor in links_in(page)
        if not target.exists() or (anchor and anchor not in anchors_of(target))
    ]
    assert not broken


def test_every_page_and_picture_is_linked_from_another_page():
    linked = {target for page in PAGES for _, target, _ in links_in(page) if target != page}
    assert {*PAGES[1:], *(ROOT / "docs/images").iterdir()} <= linked


def test_every_doc_that_the_source_names_exists():
    named = {
        path
        for folder in SOURCE_FOLDERS
        for file in (ROOT / folder).rglob("*")
        if file.suffix in SOURCE_SUFFIXES
        for path in re.findall(r"(?<![\w/])docs/[\w/-]+\.\w+", file.read_text("utf-8"))
    }
    assert "docs/nginx.conf" in named
    assert not [path for path in named if not (ROOT / path).exists()]
