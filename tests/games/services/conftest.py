from random import Random
from types import SimpleNamespace

import pytest

from games.services import lifecycle


@pytest.fixture(autouse=True)
def seeded_deals(monkeypatch):
    """Stands in for the system's random source, so that a failure can be repeated."""
    random = Random(2026)
    source = SimpleNamespace(randbelow=random.randrange, randbits=random.getrandbits)
    monkeypatch.setattr(lifecycle, "secrets", source)
