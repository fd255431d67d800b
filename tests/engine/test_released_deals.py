"""Stored games must replay, so a released mode deals for ever as it did at its release."""

from hashlib import sha256

import pytest

from games.engine import DECK, deal, seeded, shuffled

# Each was taken from the engine of the first rules version.
DIGESTS = {
    "classic": "ea0e4f9b164dbf67",
    "sprint10": "a6c39ef0adbdd6bb",
    "sprint30": "6027b6b0cba6289b",
    "blitz": "7e80842b3c17007c",
    "daily": "7eff4c84be218e2e",
    "junior": "ad3d371255db6b2f",
    "chain": "b0a8f21de6c775c2",
    "ultra": "d8a4e5ec3f7d48bb",
}


@pytest.mark.parametrize("mode", DIGESTS)
def test_a_released_mode_deals_as_it_always_has(mode):
    boards = []
    for seed in range(5):
        table = deal(shuffled(DECK, seeded(seed, 0)), mode, seed=seed)
        while not table.is_over and table.turn < 40:
            boards.append((table.cards, sorted(table.sets), table.previous, table.extra))
            table = table.claim(min(table.sets))
    assert sha256(repr(boards).encode()).hexdigest()[:16] == DIGESTS[mode]
