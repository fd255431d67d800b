"""Why a game ended where it did, with the cards that show it."""

from typing import NamedTuple

from django.utils.translation import gettext

from games.engine import Cards, Sets
from games.models import Board

from .claim_words import words_for


class LastBoard(NamedTuple):
    reason: str = ""
    cards: Cards = ()
    """The cards that were left, if there was nothing to find among them."""

    previous: Cards = ()
    """The end of the chain, to which those cards could not be joined."""

    sets: Sets = ()
    """What was still to be found, if the game was stopped."""

    sets_heading: str = ""


def present_last_board(board: Board, *, shows_cards: bool) -> LastBoard:
    game, mode = board.game, board.game.rules
    words = words_for(mode)
    if not game.is_finished:
        sets = board.sets if shows_cards else ()
        reason = gettext("This game was stopped before its end.")
        return LastBoard(reason, sets=sets, sets_heading=words.were_there(len(sets)))
    if game.script:
        return LastBoard()
    if mode.time_limit_ms:
        return LastBoard(gettext("Time ran out."))
    if mode.target:
        goal = words.count(mode.target) % {"count": mode.target}
        return LastBoard(gettext("You reached the goal of %(finds)s.") % {"finds": goal})
    if not board.cards:
        return LastBoard(gettext("You cleared every card!"))
    if board.previous:
        reason = gettext(
            "The deck is empty. No two of these cards make a set with a card from your last set."
        )
    else:
        reason = gettext("The deck is empty.") + f" {words.none_left}"
    return LastBoard(reason, board.cards, board.previous) if shows_cards else LastBoard(reason)
