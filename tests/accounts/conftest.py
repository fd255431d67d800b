import pytest

from config.environment import Mail


@pytest.fixture
def outbox(settings, mailoutbox):
    """A site with mail set up. Tests send it to memory."""
    settings.TERCET_MAIL = Mail("mail.invalid", 25, "", "", False, False, "tercet@example.org")
    settings.ACCOUNT_PREVENT_ENUMERATION = "strict"
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"
    return mailoutbox
