"""A running game, laid out for its templates: whole, or only the slots that changed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext

from accounts.models import User
from games.engine import Cards, FoundCards, Mode, code_of
from games.models import Board, Game
from games.occasions import occasion_of, penalty_ms
from games.parts import HelpQuestion, StartButton
from games.selectors.play import hinted_cards, listed_finds
from games.services.claims import Verdict

from . import wording
from .ahead import CardsAhead, present_ahead
from .claim_words import words_for
from .faces import FIGURES, Face, Figure, Look, button_of, face_of
from .feedback import Feedback, present_feedback
from .messages import Message, hint_message, standing_message, verdict_message
from .preferences import PlayPreferences, board_keys, chain_keys, present_preferences


class Area(NamedTuple):
    """A part of the table that holds cards in play."""

    prefix: str
    keys: Callable[[User], str]
    has_short_faces: bool = False

    def slot_id(self, index: int) -> str:
        return f"{self.prefix}-{index}"

    def added(self, before: Cards, after: Cards, viewer: User) -> SafeString:
        return self._buttons(after, range(len(before), len(after)), viewer, oob=False)

    def replaced(self, before: Cards, after: Cards, viewer: User) -> SafeString:
        pairs = enumerate(zip(before, after, strict=False))
        return self._buttons(after, [i for i, (old, new) in pairs if old != new], viewer, oob=True)

    def _buttons(self, cards: Cards, slots: Iterable[int], viewer: User, oob: bool) -> SafeString:
        keys, look = self.keys(viewer), Look.of(viewer)
        buttons = (
            button_of(
                cards[i],
                self.slot_id(i),
                keys[i : i + 1],
                look,
                oob=oob,
                is_short=self.has_short_faces,
            )
            for i in slots
        )
        return SafeString("".join(buttons))


_BOARD, _CHAIN = Area("slot", board_keys), Area("link", chain_keys)
_SCRIPTED_BOARD = _BOARD._replace(has_short_faces=True)


@dataclass(frozen=True)
class State:
    """The server's last word on the game, which the page's scripts read."""

    game: Game
    clock_ms: int
    found: SafeString
    cards_left: SafeString | None
    hints: str
    outcome: str
    tag: str


@dataclass(frozen=True)
class WholeTable:
    mode: Mode
    is_paused: bool = False
    face_down: range = range(0)
    slots: str = ""
    links: str = ""
    found: Iterable[Cards] = ()
    has_given: bool = False
    given: Iterable[Face] = ()
    """The cards that are given, unless they are face down."""


@dataclass(frozen=True)
class Changes:
    replaced: str
    added: str
    removed: list[str]
    links: str
    found: list[Cards]


@dataclass(frozen=True)
class Reply:
    """The answer to a move. It has the whole table, or its changes, or neither."""

    state: State
    table: WholeTable | None
    changes: Changes | None
    ahead: CardsAhead | None
    message: Message | None


@dataclass(frozen=True)
class Play:
    """The page of a running game."""

    title: str
    state: State
    table: WholeTable
    ahead: CardsAhead | None
    figures: list[Figure]
    message: Message
    preferences: PlayPreferences
    clock_label: str
    hides_clock: bool
    feedback: Feedback
    restart: StartButton | None
    help_question: HelpQuestion | None
    asks_before_help: bool
    practice_warning: str
    giving_up_warning: str


def present_play(board: Board, viewer: User) -> Play:
    game = board.game
    occasion = occasion_of(game)
    in_play = occasion.in_play(game)
    hints = hinted_cards(game)
    is_shown = game.rules.hint.ends_search and hints
    preferences = present_preferences(viewer)
    return Play(
        title=occasion.names(game).heading,
        state=_state(board, hints),
        table=_whole_table(board, viewer),
        ahead=present_ahead(board, viewer),
        figures=FIGURES if game.script else [],
        message=hint_message(game, hints, viewer) if is_shown else standing_message(board, viewer),
        preferences=preferences,
        clock_label=gettext("Time left") if game.rules.time_limit_ms else gettext("Time"),
        hides_clock=preferences.hide_clock or occasion.is_relaxed,
        feedback=present_feedback(game, viewer, in_play.ghost),
        restart=in_play.restart,
        help_question=in_play.help_question,
        asks_before_help=bool(occasion.periods),
        practice_warning=in_play.practice_warning,
        giving_up_warning=in_play.giving_up_warning or str(words_for(game.rules).giving_up),
    )


def present_reply(
    board: Board,
    viewer: User,
    *,
    shown: Board | None,
    verdict: Verdict | None = None,
    tell_hints: bool = False,
) -> Reply:
    """`shown` is the board that the page has, if it is known to be the one before the move."""
    # A board that was dealt in this request has no hints to look up.
    is_fresh = shown is not None and shown.turn != board.turn
    is_whole = shown is None or not board.game.is_live or not board.is_same_board(shown.turn)
    hints = () if is_fresh else hinted_cards(board.game)
    message = None
    if hints and board.game.rules.hint.ends_search:
        message = hint_message(board.game, hints, viewer)
    elif verdict:
        message = verdict_message(verdict, viewer)
    elif tell_hints and hints:
        message = hint_message(board.game, hints, viewer)
    elif is_whole:
        message = standing_message(board, viewer)
    return Reply(
        state=_state(board, hints, verdict.outcome if verdict else ""),
        table=_whole_table(board, viewer) if is_whole else None,
        changes=_changes(shown, board, viewer) if shown and is_fresh and not is_whole else None,
        ahead=present_ahead(board, viewer),
        message=message,
    )


def _state(board: Board, hints: Cards, outcome: str = "") -> State:
    game, mode = board.game, board.game.rules
    runs_out = not (mode.target or mode.time_limit_ms or game.script)
    return State(
        game=game,
        clock_ms=_shown_clock_ms(game),
        found=_progress(game),
        cards_left=_cards_left(board) if runs_out else None,
        hints=" ".join(map(code_of, hints)),
        outcome=outcome,
        tag=wording.practice_tag(game),
    )


def _progress(game: Game) -> SafeString:
    mode = game.rules
    if game.script:
        # Translators: the board that the player is on, and the number of boards.
        words = gettext("<b>{number}</b> of {all}")
        return format_html(words, number=game.turn + 1, all=len(game.script))
    if mode.target:
        found = ngettext(
            "<b>{count}</b> of {all} found", "<b>{count}</b> of {all} found", game.turn
        )
    else:
        found = ngettext("<b>{count}</b> found", "<b>{count}</b> found", game.turn)
    return format_html(found, count=game.turn, all=mode.target)


def _cards_left(board: Board) -> SafeString:
    count = board.stock_size + len(board.cards)
    # Translators: a narrow screen leaves out the words in the span.
    words = ngettext(
        '<b>{count}</b> <span class="roomy">card </span>left',
        '<b>{count}</b> <span class="roomy">cards </span>left',
        count,
    )
    return format_html(words, count=count)


def _shown_clock_ms(game: Game) -> int:
    played_ms = game.clock_at(timezone.now())
    if game.deadline_ms is None:
        return played_ms + penalty_ms(game, game.miss_count)
    return max(0, game.deadline_ms - played_ms)


def _whole_table(board: Board, viewer: User) -> WholeTable:
    game = board.game
    if game.script:
        return _scripted_table(board, viewer)
    if not game.is_live:
        return WholeTable(game.rules, bool(game.paused_at), range(game.rules.board_size))
    return WholeTable(
        game.rules,
        slots=_BOARD.added((), board.cards, viewer),
        links=_CHAIN.added((), board.previous, viewer),
        found=listed_finds(game),
    )


def _scripted_table(board: Board, viewer: User) -> WholeTable:
    game, has_given = board.game, bool(board.previous)
    if not game.is_live:
        face_down = range(len(board.cards))
        return WholeTable(game.rules, bool(game.paused_at), face_down, has_given=has_given)
    return WholeTable(
        game.rules,
        slots=_SCRIPTED_BOARD.added((), board.cards, viewer),
        has_given=has_given,
        given=[face_of(card, Look.of(viewer)) for card in board.previous],
    )


def _changes(before: Board, after: Board, viewer: User) -> Changes:
    cards_stay = after.game.rules.found_cards is FoundCards.STAY
    return Changes(
        replaced=_BOARD.replaced(before.cards, after.cards, viewer)
        + _CHAIN.replaced(before.previous, after.previous, viewer),
        added=_BOARD.added(before.cards, after.cards, viewer),
        removed=[_BOARD.slot_id(i) for i in range(len(after.cards), len(before.cards))],
        links=_CHAIN.added(before.previous, after.previous, viewer),
        found=[cards for cards in before.sets if cards_stay and cards not in after.sets],
    )
