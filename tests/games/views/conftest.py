import pytest

from games.engine import DECK
from games.services import lifecycle
from tests.games.services.conftest import seeded_deals  # noqa: F401


@pytest.fixture
def stack_deck(monkeypatch):
    """Puts the given cards on top of every deck."""

    def stack(top):
        deck = (*top, *(card for card in DECK if card not in top))
        monkeypatch.setattr(lifecycle, "shuffled", lambda *_: deck)

    return stack
