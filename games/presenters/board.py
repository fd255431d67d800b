"""A running game, laid out for its templates: whole, or only the slots that changed."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext

from accounts.models import User
from games.engine import Cards, FoundCards, Mode
from games.models import Board, Game
from games.occasions import occasion_of, penalty_ms
from games.parts import HelpQuestion, Rival, StartButton
from games.selectors.play import Hints, hints_on
from games.services.claims import Verdict

from . import wording
from .claim_words import words_for
from .faces import Face, Look, button_of, face_of
from .feedback import Feedback, present_feedback
from .messages import Message, hint_message, standing_message, verdict_message
from .position import Position, codes_of, links_of, present_position
from .preferences import PlayPreferences, board_keys, chain_keys, present_preferences


@dataclass(frozen=True)
class State:
    """The server's last word on the game, which the page's scripts read."""

    game: Game
    position: Position | None
    clock_ms: int
    found: SafeString
    cards_left: SafeString | None
    hints: str
    look: str
    outcome: str
    tag: str


@dataclass(frozen=True)
class WholeTable:
    mode: Mode
    is_paused: bool = False
    face_down: range = range(0)
    slots: str = ""
    links: str = ""
    aside_label: str = ""
    """The name of the place for the previous set, or for the sets that have been found."""

    has_given: bool = False
    given: Iterable[Face] = ()
    """The cards that are given, unless they are face down."""


@dataclass(frozen=True)
class Reply:
    """The answer to a move. It has the whole table, or its changes, or neither."""

    state: State
    table: WholeTable | None
    changed_slots: str
    message: Message | None


@dataclass(frozen=True)
class Play:
    """The page of a running game."""

    title: str
    state: State
    table: WholeTable
    message: Message
    preferences: PlayPreferences
    clock_label: str
    hides_clock: bool
    feedback: Feedback
    found_counts: tuple[str, str]
    """The singular and the plural of the count that tray.js keeps."""

    rival: Rival | None
    restart: StartButton | None
    help_question: HelpQuestion | None
    asks_before_help: bool
    practice_warning: str
    giving_up_warning: str


def present_play(board: Board, viewer: User) -> Play:
    game = board.game
    occasion = occasion_of(game)
    in_play = occasion.in_play(game)
    hints = hints_on(board)
    preferences = present_preferences(viewer)
    return Play(
        title=occasion.names(game).heading,
        state=_state(board, viewer, hints),
        table=_whole_table(board, viewer),
        message=hint_message(board, hints, viewer) if hints else standing_message(board, viewer),
        preferences=preferences,
        clock_label=gettext("Time left") if game.rules.time_limit_ms else gettext("Time"),
        hides_clock=preferences.hide_clock or occasion.is_relaxed,
        feedback=present_feedback(board, viewer, in_play.rival),
        found_counts=(_found_of_all(1), _found_of_all(2)),
        rival=in_play.rival,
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
    hints = Hints() if is_fresh else hints_on(board)
    message = None
    if verdict:
        message = verdict_message(verdict, viewer)
    elif hints and (tell_hints or is_whole):
        message = hint_message(board, hints, viewer)
    elif is_whole:
        message = standing_message(board, viewer)
    before = shown if is_fresh and not is_whole else None
    return Reply(
        state=_state(board, viewer, hints, verdict.outcome if verdict else ""),
        table=_whole_table(board, viewer) if is_whole else None,
        changed_slots=_changed_slots(before, board, viewer) if before else "",
        message=message,
    )


def _state(board: Board, viewer: User, hints: Hints, outcome: str = "") -> State:
    game = board.game
    return State(
        game=game,
        position=present_position(board, viewer),
        clock_ms=_shown_clock_ms(game),
        found=_progress(board),
        cards_left=_cards_left(board) if game.rules.dealer.uses_up_deck else None,
        hints=codes_of(hints.cards),
        look=codes_of(hints.look),
        outcome=outcome,
        tag=wording.practice_tag(game),
    )


def _progress(board: Board) -> SafeString:
    game, mode = board.game, board.game.rules
    if game.script:
        # Translators: the board that the player is on, and the number of boards.
        words = gettext("<b>{number}</b> of {all}")
        return format_html(words, number=game.turn + 1, all=len(game.script))
    count, total = game.turn, mode.target
    # How many sets a board holds is kept back until its clock runs.
    if mode.found_cards is FoundCards.STAY and game.started_at:
        count = len(board.as_table().found)
        total = count + len(board.sets)
    if total:
        return format_html(_found_of_all(count), count=count, all=total)
    return format_html(ngettext("<b>{count}</b> found", "<b>{count}</b> found", count), count=count)


def _found_of_all(count: int) -> str:
    return ngettext("<b>{count}</b> of {all} found", "<b>{count}</b> of {all} found", count)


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
    game, mode, look = board.game, board.game.rules, Look.of(viewer)
    if not game.is_live:
        # The size of a dealt board would tell whether its first twelve cards hold a set.
        size = mode.board_size if mode.dealer.uses_up_deck else len(board.cards)
        return WholeTable(mode, bool(game.paused_at), range(size), has_given=bool(board.given))
    words = words_for(mode)
    return WholeTable(
        mode,
        slots=_buttons(mode, "slot", (), board.cards, viewer),
        links=_buttons(mode, "link", (), links_of(board), viewer),
        aside_label=str(words.previous if mode.pattern.keeps_previous else words.found_list),
        has_given=bool(board.given),
        given=[face_of(card, look) for card in board.given],
    )


def _changed_slots(before: Board, after: Board, viewer: User) -> SafeString:
    mode = after.game.rules
    slots = _buttons(mode, "slot", before.cards, after.cards, viewer)
    return slots + _buttons(mode, "link", links_of(before), links_of(after), viewer)


def _buttons(
    mode: Mode, kind: Literal["slot", "link"], before: Cards, after: Cards, viewer: User
) -> SafeString:
    """A button for each slot whose card is new to it."""
    keys = board_keys(viewer) if kind == "slot" else chain_keys(viewer)
    look, is_face_down = Look.of(viewer), mode.is_face_down
    buttons = (
        button_of(card, f"{kind}-{slot}", keys[slot : slot + 1], look, is_face_down=is_face_down)
        for slot, card in enumerate(after)
        if card not in before[slot : slot + 1]
    )
    return SafeString("".join(buttons))
