"""What a running game shows beside its cards."""

from games.engine import Cards, FoundCards
from games.models import Game


def hinted_cards(game: Game) -> Cards:
    # Only practice games have hints, which spares ranked play the query.
    if not (game.practice and game.is_live):
        return ()
    return tuple(game.hints.filter(turn=game.turn).order_by("pk").values_list("card", flat=True))


def listed_finds(game: Game) -> list[Cards]:
    """The sets found so far, where their cards stay on the board."""
    if game.rules.found_cards is not FoundCards.STAY:
        return []
    return list(game.finds.order_by("turn").values_list("cards", flat=True))
