"""What a hint shows."""

from .cards import Cards


class CardByCard:
    """Each hint on a board shows one more card of a claim."""

    ends_search = False
    """Whether a hinted board counts as shown to its player, and not as found by them."""

    def next_cards(self, claim: Cards, shown: int) -> Cards:
        """The cards to add to the first `shown` of the claim, which earlier hints gave."""
        return claim[shown : shown + 1]


class WholeClaim(CardByCard):
    ends_search = True

    def next_cards(self, claim: Cards, shown: int) -> Cards:
        return claim[shown:]
