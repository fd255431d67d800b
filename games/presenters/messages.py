"""The line beside the board, which says what just happened."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from django.utils.translation import gettext, ngettext

from accounts.models import User
from games.engine import Cards, FoundCards, Mode
from games.models import Board, Game
from games.occasions import occasion_of, penalty_ms
from games.selectors.play import Hints
from games.services.claims import Outcome, Verdict

from . import wording
from .claim_words import words_for
from .faces import Look, names_of
from .walks import WalkStep, present_narrowing, present_walk

# More reasons, or names of cards, than this do not fit under the board on a small phone.
_REASONS_SHOWN = 2
_NAMES_SHOWN = 4


@dataclass(frozen=True)
class Message:
    text: str
    lead: str = ""
    """It comes first, in bold."""

    spoken: str = ""
    """Only a screen reader gives it, before the text."""

    details: str = ""
    """Only a screen reader gives it, after the text."""

    outcome: Literal["find", "miss", ""] = ""
    """The page draws a picture of these two, which takes the message's place on screen."""

    walk: Sequence[WalkStep] = ()
    """The steps to a set, which the page shows one at a time."""


def standing_message(board: Board, viewer: User) -> Message:
    """What to say of the board when nothing else has happened."""
    game, words = board.game, words_for(board.game.rules)
    if game.paused_at and occasion_of(game).is_relaxed:
        return Message(gettext("Paused. The cards are hidden."))
    if game.paused_at:
        return Message(gettext("Paused. The clock has stopped and the cards are hidden."))
    if not game.is_live:
        return Message(gettext("Dealing…"))
    if task := words.task(board):
        return Message(task)
    # There is room for one message, and a newcomer needs the rule first.
    if board.extra and not (board.turn == 0 and viewer.is_guest):
        grew = words.board_grew(board.extra) % {"count": board.extra}
        return Message(gettext("Now there is one."), lead=grew)
    return Message(f"{_reminder(board, viewer)} {_promise(board)}".strip())


def _promise(board: Board) -> str:
    mode, words = board.game.rules, words_for(board.game.rules)
    if mode.found_cards is not FoundCards.STAY:
        return str(words.always_one)
    if mode.target:
        return str(words.always_one_left)
    return words.left_to_find(len(board.sets)) % {"count": len(board.sets)}


def _reminder(board: Board, viewer: User) -> str:
    mode = board.game.rules
    if board.turn == 0 and occasion_of(board.game).is_relaxed:
        return relaxed_rule(mode)
    if board.turn == 0:
        # Nobody could guess what to do with the backs of cards.
        needs_basics = viewer.is_guest and not mode.is_face_down
        return str(words_for(mode).for_newcomers) if needs_basics else wording.mode_rule(mode)
    return str(words_for(mode).take_links) if board.previous else ""


def relaxed_rule(mode: Mode) -> str:
    """It stands in for the mode's rule, where that speaks of speed."""
    if mode.time_limit_ms:
        return gettext("Find sets until the game ends by itself. Mistakes cost nothing.")
    has_own_rule = mode.found_cards is not FoundCards.LEAVE or mode.pattern.size != 3
    if has_own_rule or mode.dealer.moves_cards or mode.is_face_down:
        return wording.mode_rule(mode)
    if mode.target:
        words = ngettext(
            "Find %(count)s set. Mistakes and hints cost nothing.",
            "Find %(count)s sets. Mistakes and hints cost nothing.",
            mode.target,
        )
        return words % {"count": mode.target}
    return gettext("Take your time. Mistakes and hints cost nothing.")


def hint_message(board: Board, hints: Hints, viewer: User) -> Message:
    mode, look = board.game.rules, Look.of(viewer)
    if mode.hint.ends_search:
        return Message("", walk=present_walk(board.cards, board.given, look))
    if hints.narrowing and not hints.cards:
        # Where found sets stay on the board, one of those may lie among the same cards.
        has_found = bool(board.as_table().found)
        step = present_narrowing(hints.narrowing, look, has_found=has_found)
        return Message(step.text, details=step.spoken)
    words = words_for(mode)
    if mode.is_face_down:
        return Message(str(words.hint_marked), details=_places_of(hints.cards, board))
    if len(hints.cards) > _NAMES_SHOWN:
        return Message(str(words.hint_marked), details=names_of(hints.cards, look))
    return Message(words.hint % {"cards": names_of(hints.cards, look)})


def _places_of(cards: Cards, board: Board) -> str:
    numbers = (board.cards.index(card) + 1 for card in cards)
    return " ".join(gettext("Card %(number)s is marked.") % {"number": one} for one in numbers)


def verdict_message(verdict: Verdict, viewer: User) -> Message:
    game = verdict.after.game
    if game.paused_at:
        return standing_message(verdict.after, viewer)
    match verdict.outcome:
        case Outcome.NOT_LIVE:
            return Message(gettext("The game has not started yet."))
        case Outcome.STALE if _is_new_board(verdict.after):
            lead = gettext("Those cards were for another board. No penalty.")
            return replace(standing_message(verdict.after, viewer), lead=lead)
        case Outcome.STALE:
            return Message(gettext("One of those cards is not on the board. No penalty."))
        case Outcome.ALREADY_FOUND:
            return Message(str(words_for(game.rules).found_already))
        case Outcome.MISS | Outcome.LOOK:
            return _miss(verdict, viewer)
        case Outcome.FIND:
            return _find(verdict, viewer)


def _find(verdict: Verdict, viewer: User) -> Message:
    before, after, mode = verdict.before, verdict.after, verdict.after.game.rules
    found = words_for(mode).found % {"number": after.turn}
    message = replace(standing_message(after, viewer), outcome="find")
    if not _is_new_board(after):
        return replace(message, spoken=" ".join([found, *_changes(before, after, viewer)]))
    # A board that has stayed through several finds goes without warning, so everyone is told.
    if mode.found_cards is FoundCards.STAY:
        return replace(message, spoken=found, lead=_new_board(after, viewer), text=_promise(after))
    return replace(message, spoken=f"{found} {_new_board(after, viewer)}")


def _changes(before: Board, after: Board, viewer: User) -> Iterator[str]:
    """What a find did to the board, for whoever cannot see it."""
    mode = after.game.rules
    dealt = tuple(card for card in after.cards if card not in before.cards)
    if mode.is_face_down:
        if dealt:
            yield gettext("New cards lie face down in their places.")
        yield from _moves(before.cards, after.cards)
    elif dealt:
        yield gettext("New cards: %(cards)s.") % {"cards": names_of(dealt, Look.of(viewer))}
    if mode.dealer.moves_cards:
        yield gettext("All the cards have changed places.")


def _moves(before: Cards, after: Cards) -> Iterator[str]:
    for slot, card in enumerate(after):
        if card in before and before.index(card) != slot:
            places = {"old": before.index(card) + 1, "new": slot + 1}
            yield gettext("Card %(old)s is now card %(new)s.") % places


def _is_new_board(board: Board) -> bool:
    return board.turn > 0 and not board.is_same_board(board.turn - 1)


def _new_board(board: Board, viewer: User) -> str:
    if board.previous:
        return gettext("Given: %(cards)s.") % {"cards": names_of(board.previous, Look.of(viewer))}
    count = len(board.cards)
    words = ngettext("A new board of %(count)s card.", "A new board of %(count)s cards.", count)
    return words % {"count": count}


def _miss(verdict: Verdict, viewer: User) -> Message:
    board, mode = verdict.after, verdict.after.game.rules
    text = str(words_for(mode).miss)
    # A miss that is sent again after a find may name cards that have gone.
    if set(verdict.cards) <= {*board.cards, *board.previous}:
        faults = mode.pattern.faults(board.previous, verdict.cards)
        if reason := wording.explain(faults[:_REASONS_SHOWN], viewer.palette):
            text = words_for(mode).miss_because % {"reason": reason}
    return Message(text, lead=miss_cost(board.game, viewer), outcome="miss")


def miss_cost(game: Game, viewer: User) -> str:
    if viewer.hide_clock or occasion_of(game).is_relaxed or not game.rules.counts_misses:
        return ""
    sign = "\N{MINUS SIGN}" if game.rules.time_limit_ms else "+"
    return gettext("%(seconds)s s") % {"seconds": f"{sign}{penalty_ms(game) // 1000}"}
