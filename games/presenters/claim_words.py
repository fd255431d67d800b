"""The sentences that name a kind of claim. Each is whole, since a noun changes the words around it.

A method takes the number that chooses between the singular and the plural.
"""

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine import Mode
from games.engine.patterns import Completing, Ghost, Pattern, Ultra
from games.models import Board


class SetWords:
    # On the board
    for_newcomers = _("Pick three cards in which each feature is all the same or all different.")
    always_one = _("There is always a set on the board.")
    always_one_left = _("There is always a set left to find.")
    found = _("Found set %(number)s.")
    found_already = _("You have found that set already. No penalty.")
    miss = _("Not a set.")
    miss_because = _("Not a set: %(reason)s.")
    at_fault = (_("Number"), _("Shape"), _("Shading"), _("Colour"))
    # Translators: The names of one or two cards, in the nominative.
    hint = _("Hint: a set has %(cards)s.")
    hint_marked = _("Hint: every marked card is part of the same set.")
    take_links = _("Take one card from the previous set.")
    take_links_exactly = _("Take exactly one card from the previous set.")
    found_list = _("Sets found")
    giving_up = _("It ends here, and you see the sets that were on the board.")

    # In a review
    previous = _("Previous set")
    no_other: StrOrPromise = _("There was no other set to find.")
    none_left: StrOrPromise = _("No set is left among these cards.")

    # At the end of a chain
    last_find = _("Your last set")
    chain_ended = _(
        "The deck is empty. No two of these cards make a set with a card from your last set."
    )

    def task(self, board: Board) -> str:
        """What this board asks for, where that differs from one board to the next."""
        return ""

    def count(self, number: int) -> str:
        return ngettext("%(count)s set", "%(count)s sets", number)

    def left_to_find(self, number: int) -> str:
        return ngettext(
            "%(count)s set is left to find on this board.",
            "%(count)s sets are left to find on this board.",
            number,
        )

    def board_grew(self, number: int) -> str:
        return ngettext(
            "There was no set, so %(count)s more card was dealt.",
            "There was no set, so %(count)s more cards were dealt.",
            number,
        )

    def board_had_grown(self, number: int) -> str:
        return ngettext(
            "This deal had no set until %(count)s more card came.",
            "This deal had no set until %(count)s more cards came.",
            number,
        )

    def were_there(self, number: int) -> str:
        return ngettext("The set that was there", "The sets that were there", number)


class CompletingWords(SetWords):
    previous = _("Given cards")
    no_other = none_left = ""

    def task(self, board: Board) -> str:
        if board.given:
            return gettext("Which card makes a set with these two?")
        if board.turn == 0:
            return gettext(board.game.rules.rule)
        if len(board.sets) == 1:
            return gettext("There is exactly one set here. Find it.")
        return gettext("Find any set.")


class UltraWords(SetWords):
    for_newcomers = _("Pick four cards: two pairs that need the same third card.")
    always_one = _("There is always an ultra on the board.")
    always_one_left = _("There is always an ultra left to find.")
    found = _("Found ultra %(number)s.")
    found_already = _("You have found that ultra already. No penalty.")
    miss = _("Not an ultra.")
    miss_because = _("Not an ultra: %(reason)s.")
    at_fault = (_("Number needed"), _("Shape needed"), _("Shading needed"), _("Colour needed"))
    hint = _("Hint: an ultra has %(cards)s.")
    hint_marked = _("Hint: every marked card is part of the same ultra.")
    take_links = _("Take two cards from the previous ultra.")
    take_links_exactly = _("Take exactly two cards from the previous ultra.")
    found_list = _("Ultras found")
    giving_up = _("It ends here, and you see the ultras that were on the board.")

    previous = _("Previous ultra")
    no_other = _("There was no other ultra to find.")
    none_left = _("No ultra is left among these cards.")

    last_find = _("Your last ultra")
    chain_ended = _(
        "The deck is empty. "
        "No two of these cards make an ultra with two cards from your last ultra."
    )

    def count(self, number: int) -> str:
        return ngettext("%(count)s ultra", "%(count)s ultras", number)

    def left_to_find(self, number: int) -> str:
        return ngettext(
            "%(count)s ultra is left to find on this board.",
            "%(count)s ultras are left to find on this board.",
            number,
        )

    def board_grew(self, number: int) -> str:
        return ngettext(
            "There was no ultra, so %(count)s more card was dealt.",
            "There was no ultra, so %(count)s more cards were dealt.",
            number,
        )

    def board_had_grown(self, number: int) -> str:
        return ngettext(
            "This deal had no ultra until %(count)s more card came.",
            "This deal had no ultra until %(count)s more cards came.",
            number,
        )

    def were_there(self, number: int) -> str:
        return ngettext("The ultra that was there", "The ultras that were there", number)


class GhostWords(SetWords):
    for_newcomers = _("Pick six cards: three pairs whose third cards make a set.")
    always_one = _("There is always a ghost on the board.")
    found = _("Found ghost %(number)s.")
    miss = _("Not a ghost.")
    miss_because = _("Not a ghost: %(reason)s.")
    at_fault = UltraWords.at_fault
    hint = _("Hint: a ghost has %(cards)s.")
    hint_marked = _("Hint: every marked card is part of the same ghost.")
    giving_up = _("It ends here, and you see the ghosts that were on the board.")

    no_other = _("There was no other ghost to find.")
    none_left = _("No ghost is left among these cards.")

    def count(self, number: int) -> str:
        return ngettext("%(count)s ghost", "%(count)s ghosts", number)

    def board_grew(self, number: int) -> str:
        return ngettext(
            "There was no ghost, so %(count)s more card was dealt.",
            "There was no ghost, so %(count)s more cards were dealt.",
            number,
        )

    def board_had_grown(self, number: int) -> str:
        return ngettext(
            "This deal had no ghost until %(count)s more card came.",
            "This deal had no ghost until %(count)s more cards came.",
            number,
        )

    def were_there(self, number: int) -> str:
        return ngettext("The ghost that was there", "The ghosts that were there", number)


_WORDS = {
    Pattern: SetWords(),
    Completing: CompletingWords(),
    Ultra: UltraWords(),
    Ghost: GhostWords(),
}


def words_for(mode: Mode) -> SetWords:
    """Those of its pattern, or of the nearest pattern that it varies."""
    return next(_WORDS[kind] for kind in type(mode.pattern).__mro__ if kind in _WORDS)
