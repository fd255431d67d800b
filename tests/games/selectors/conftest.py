from tests.games.services.conftest import seeded_deals  # noqa: F401
