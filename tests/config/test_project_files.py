"""Files that repeat a fact agree with where it is defined."""

import re
import tomllib
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from config import gunicorn
from tests.hosting.servers import ROOT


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


def test_the_settings_page_names_every_variable_that_is_read():
    source = (ROOT / "config/settings.py").read_text()
    read = set(re.findall(r'env\.\w+\(\s*"(\w+)"', source))
    assert "DATABASE_URL" in read
    assert read <= set(re.findall(r"\w+", (ROOT / "docs/hosts/settings.md").read_text()))


def test_nginx_waits_for_as_long_as_gunicorn_allows():
    [seconds] = re.findall(r"proxy_read_timeout (\d+)s;", (ROOT / "docs/nginx.conf").read_text())
    assert int(seconds) > gunicorn.timeout


@pytest.mark.parametrize(
    ("system", "machine", "has_wheel"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("darwin", "arm64", True),
        ("win32", "AMD64", True),
        ("win32", "ARM64", False),
        ("win32", "x86", False),
        ("linux", "armv7l", False),
        ("freebsd14", "amd64", False),
    ],
)
def test_the_compiled_driver_is_asked_for_only_where_it_has_a_wheel(system, machine, has_wheel):
    [declared] = [one for one in declared_requirements() if one.extras == {"binary"}]
    [pinned] = re.findall(r"^psycopg-binary.*", (ROOT / "requirements.txt").read_text(), re.M)
    platform = {"sys_platform": system, "platform_machine": machine}
    assert declared.marker.evaluate(platform) == has_wheel
    assert Requirement(pinned).marker.evaluate(platform) == has_wheel
