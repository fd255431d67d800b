"""The styles keep to what the oldest browsers in the README understand."""

import re
from pathlib import Path

import pytest

STYLES = sorted(Path(__file__).parent.parent.glob("games/static/games/css/*.css"))
TOO_NEW = {
    "light-dark(), from Safari 17.5": r"light-dark\(",
    "several values in text-decoration, from Safari 26.2": r"text-decoration: [\w-]+ [^;]",
    "nesting, from Safari 16.5": r"&",
}


@pytest.mark.parametrize("feature", TOO_NEW)
def test_no_style_needs_a_newer_browser(feature):
    assert STYLES
    assert [path.name for path in STYLES if re.search(TOO_NEW[feature], path.read_text())] == []
