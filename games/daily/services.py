from accounts.models import User

from .selectors import dailies_of


def unrank_attempts(guest: User) -> None:
    """Make practice of every Daily that a guest has seen, before an account takes them.

    Anyone can look at the cards as one guest and solve them as another. The games still count as
    begun, so each spends the account's attempt at its date. The caller holds both players' locks.
    """
    seen = dailies_of(guest).filter(started_at__isnull=False)
    seen.update(practice=True, practice_after_claim=False, held=False)
