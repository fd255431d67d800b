from typing import Any

from accounts.models import User

from .deals import ranked_deal
from .selectors import dailies_of


def bring_to_account(guest: User, **signal: Any) -> None:
    unrank_attempts(guest)
    remove_disguises(guest)


def unrank_attempts(guest: User) -> None:
    """Make practice of every Daily that a guest has seen, before an account takes them.

    Anyone can look at the cards as one guest and solve them as another. The games still count as
    begun, so each spends the account's attempt at its date. The caller holds both players' locks.
    """
    seen = dailies_of(guest).filter(started_at__isnull=False)
    seen.update(practice=True, practice_after_claim=False, held=False)


def remove_disguises(guest: User) -> None:
    """Give the ranked board to each Daily that still lies face down, before an account takes it.

    It may become the account's ranked attempt, and any other guest has seen its disguise.
    """
    for game in dailies_of(guest).filter(started_at=None):
        game.deck, game.seed, _ = ranked_deal(game)
        game.save(update_fields=["deck", "seed"])
        table = game.first_table()
        game.boards.update(cards=table.cards, sets=table.sets)
