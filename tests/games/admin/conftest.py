import pytest

from tests.factories import UserFactory


@pytest.fixture
def boss(db, clock):
    return UserFactory(admin=True, username="boss")


@pytest.fixture
def site(client, boss):
    """A client signed in as a superuser."""
    client.force_login(boss)
    return client
