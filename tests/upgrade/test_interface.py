"""A program written against a release finds all that it used. `interface.py` says what counts."""

import pytest

from tests.upgrade.comparing import assert_nothing_lost
from tests.upgrade.interface import promised_part


@pytest.fixture(scope="module")
def today(release, tmp_path_factory):
    return release.instance(tmp_path_factory.mktemp("interface") / "data").report("interface")


@pytest.mark.parametrize("part", ["names", "modes", "models", "routes", "commands", "settings"])
def test_what_a_release_offered_is_still_offered(release, today, part):
    assert_nothing_lost(promised_part(release.recorded("interface"))[part], today[part])
