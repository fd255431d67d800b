import pytest
from django.core.cache import cache

from config.environment import Mail, Site

SITE = Site("http://tercet.example.org:8123", "tercet.example.org", is_https=False)


@pytest.fixture
def outbox(settings, db, mailoutbox):
    """A site with mail set up. Tests send it to memory."""
    settings.TERCET_SITE = SITE
    settings.TERCET_MAIL = Mail("mail.invalid", 25, "", "", False, False, "tercet@example.org")
    yield mailoutbox
    # A test that commits leaves its counts of mail behind, since the cache's table has no model.
    cache.clear()
