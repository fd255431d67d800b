import pytest

from tests.factories import UserFactory
from tests.games.challenges.attempts import challenge_by


@pytest.fixture
def ada(db):
    return UserFactory(username="ada")


@pytest.fixture
def bob(db):
    return UserFactory(username="bob")


@pytest.fixture
def challenge(ada, clock):
    """Ada's Sprint 10, in 50 seconds."""
    return challenge_by(ada, clock)
