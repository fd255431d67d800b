"""Files that repeat a fact agree with where it is defined."""

import re
import tomllib
from importlib.metadata import requires

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from games.services.claims import MISSES_PER_GAME
from games.services.lifecycle import GAMES_PER_MINUTE
from tests.hosting.servers import ROOT

HOSTING = (ROOT / "docs/hosting.md").read_text()


def declared_requirements():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    return [Requirement(line) for group in groups for line in group]


def needed_by(requirement):
    for need in map(Requirement, requires(requirement.name) or []):
        extras = {"", *requirement.extras}
        if not need.marker or any(need.marker.evaluate({"extra": extra}) for extra in extras):
            yield need


def test_requirements_pin_everything_that_the_project_needs():
    lines = re.findall(r"^([\w.-]+)==([\w.]+)", (ROOT / "requirements.txt").read_text(), re.M)
    pins = {canonicalize_name(name): version for name, version in lines}
    waiting, seen = declared_requirements(), set()
    while waiting:
        if (requirement := waiting.pop()) not in seen:
            seen.add(requirement)
            assert pins[canonicalize_name(requirement.name)] in requirement.specifier, requirement
            waiting += needed_by(requirement)


def test_the_table_of_settings_lists_every_variable_that_is_read():
    source = (ROOT / "config/settings.py").read_text()
    read = set(re.findall(r'env\.\w+\(\s*"(\w+)"', source))
    assert "DATABASE_URL" in read
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", HOSTING, re.M)) == read


def test_the_documented_limits_are_the_real_ones(settings):
    def per_address(action):
        count, minutes = re.match(r"(\d+)/(\d+)m/ip", settings.ACCOUNT_RATE_LIMITS[action]).groups()
        return f"{count} in {minutes} minutes"

    for row in (
        f"| Request body | {settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024} KB |",
        f"| New games per player | {GAMES_PER_MINUTE} a minute |",
        f"| Misses per game | {MISSES_PER_GAME} |",
        f"| New guests per address | {per_address('guest')} |",
        f"| Sign-ups per address | {per_address('signup')} |",
        f"| Failed sign-ins per address | {per_address('login_failed')} |",
    ):
        assert row in HOSTING
