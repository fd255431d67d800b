"""A mode is defined in one file, so nothing else may know it by name."""

import ast
import re
from pathlib import Path

from games.engine import MODES, Fate

ROOT = Path(__file__).parents[3]
# "chain" also names a fate of claimed cards and the element that shows them.
_NAMES = "|".join(sorted(MODES.keys() - {fate.value for fate in Fate}))
# An id such as #daily is public markup, and decides nothing.
_QUOTED_NAME = re.compile(rf"""(?<!\bid=)["'`]({_NAMES})["'`]""", re.IGNORECASE)
_KEY_TEST = re.compile(r"\b(mode|mode\.key|mode\.name|rules\.key)\s*(===?|!==?|in)\s*[\"'`]")


def sources(*suffixes):
    folders = ("accounts", "config", "games", "templates")
    paths = [p for name in folders for p in (ROOT / name).rglob("*") if p.suffix in suffixes]
    assert paths
    return [path for path in paths if path != ROOT / "games/engine/modes.py"]


def decisions(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare | ast.MatchValue):
            yield from ast.walk(node)
        elif isinstance(node, ast.Dict):
            # Template contexts have keys such as "daily", but a table of modes has several.
            named = [key for key in node.keys if getattr(key, "value", None) in MODES]
            yield from named if len(named) > 2 else ()


def test_no_python_branches_on_a_modes_name():
    offences = [
        f"{path}:{node.lineno}"
        for path in sources(".py")
        for node in decisions(ast.parse(path.read_text()))
        if isinstance(node, ast.Constant) and str(node.value).lower() in MODES
    ]
    assert offences == []


def test_no_template_script_or_style_names_a_mode():
    offences = [
        f"{path}: {match[0]}"
        for path in sources(".html", ".svg", ".js", ".css")
        for pattern in (_QUOTED_NAME, _KEY_TEST)
        for match in pattern.finditer(path.read_text())
    ]
    assert offences == []
