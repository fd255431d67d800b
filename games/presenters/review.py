"""A review: one board of a past game, the ways to the others, and what is said around them."""

from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext

from accounts.models import Preferences, User
from games.engine import Card, Cards, Mode, Sets
from games.engine.dealers import FoundCards
from games.engine.method import SET_SIZE, guide, way_to_a_set
from games.models import Game
from games.occasions import occasion_of
from games.selectors.access import is_shared, overseen_player
from games.selectors.replay import Step

from . import wording
from .claim_words import words_for
from .faces import Face, Look, face_of
from .long_searches import present_long_searches
from .pairs import Pair, pairs_in
from .walkthrough import Walkthrough, present_walkthrough

SLOWEST_SHOWN = 3
# The rest of the timeline's height is for the dot that marks a miss.
_TALLEST_BAR_PERCENT = 88


class LaidCard(NamedTuple):
    face: Face
    is_taken: bool = False
    is_hinted: bool = False


class ExplainedMiss(NamedTuple):
    cards: Cards
    why: str


@dataclass(frozen=True)
class PastBoard:
    """A board as it was dealt, with what the player did there. The admin shows these too."""

    mode: Mode
    previous_label: str
    previous: list[LaidCard]
    cards: list[LaidCard]
    misses: list[ExplainedMiss]
    narrowed_note: str
    hints: Cards


class Bar(NamedTuple):
    """A find on the timeline."""

    turn: int
    number: int
    find_ms: int
    title: str
    height_percent: int
    has_miss: bool
    is_current: bool


@dataclass(frozen=True)
class ReviewStep:
    turn: int
    boards: int
    heading: str
    place_on_board: str
    timeline: list[Bar]
    long_turns: list[int]
    """The boards that the game's result leads to, the longest search first."""

    board: PastBoard
    guide: Walkthrough | None
    taken: Cards
    taken_heading: str
    reasons: list[wording.Reason]
    """Why the cards that were taken are a set, in a mode whose hints say so."""

    pairs: list[Pair]
    found_before: Sets
    """The earlier finds on the same board."""

    other_sets: Sets
    others_heading: str
    no_others_note: str
    growth_note: str

    @property
    def is_first(self) -> bool:
        return self.turn == 0

    @property
    def is_last(self) -> bool:
        return self.turn + 1 == self.boards

    @property
    def previous_turn(self) -> int:
        return self.turn if self.is_first else self.turn - 1

    @property
    def next_turn(self) -> int:
        return self.turn if self.is_last else self.turn + 1

    @property
    def slowest(self) -> list[Bar]:
        return sorted(self.timeline, key=lambda bar: -bar.find_ms)[:SLOWEST_SHOWN]

    @property
    def next_long(self) -> Bar | None:
        following = dict(pairwise(self.long_turns)).get(self.turn)
        return None if following is None else self.timeline[following]


def present_step(game: Game, steps: list[Step], turn: int, viewer: Preferences) -> ReviewStep:
    """`turn` must be that of one of the `steps`."""
    step, words = steps[turn], words_for(game.rules)
    extra, shows_sets = step.board.extra, game.rules.hint.ends_search
    is_timed = not occasion_of(game).is_relaxed
    long = present_long_searches(game, [one.find.find_ms for one in steps if one.find])
    numbers = _board_numbers(steps, game.rules)
    return ReviewStep(
        turn=turn,
        boards=len(steps),
        heading=gettext("Board %(number)s of %(total)s")
        % {"number": numbers[turn], "total": numbers[-1]},
        place_on_board=_place_on_board(steps, numbers, turn),
        timeline=_timeline(steps, numbers, turn) if is_timed else [],
        long_turns=long.turns if long else [],
        board=present_past_board(step, game.rules, viewer, is_timed=is_timed),
        guide=_guide(game, steps, turn, Look.of(viewer)),
        taken=step.taken,
        taken_heading=_taken_heading(step, game.rules, is_timed=is_timed),
        reasons=wording.why_a_set(step.taken, viewer.palette) if shows_sets and step.taken else [],
        pairs=pairs_in(step.taken, game.rules),
        found_before=tuple(one.taken for one in steps[numbers.index(numbers[turn]) : turn]),
        other_sets=step.other_sets,
        others_heading=gettext("Also there") if step.find else gettext("Still there at the end"),
        no_others_note=_no_others_note(step, game.rules),
        growth_note=words.board_had_grown(extra) % {"count": extra} if extra else "",
    )


def _no_others_note(step: Step, mode: Mode) -> str:
    words = words_for(mode)
    if step.find:
        return str(words.no_other)
    # The cards at the end of a chain may well hold a claim among themselves.
    return str(words.chain_ended if mode.pattern.keeps_previous else words.none_left)


def _board_numbers(steps: list[Step], mode: Mode) -> list[int]:
    """By turn. Each find makes a new board, unless the deck is dealt a whole board at a time."""
    is_whole = mode.found_cards is FoundCards.STAY and mode.dealer.uses_up_deck
    is_new = (not is_whole or a.board.cards != b.board.cards for a, b in pairwise(steps))
    return list(accumulate(is_new, initial=1))


def _place_on_board(steps: list[Step], numbers: list[int], turn: int) -> str:
    if numbers.count(numbers[turn]) == 1:
        return ""
    first = numbers.index(numbers[turn])
    facts = {"number": turn - first + 1, "total": len(steps[first].board.sets)}
    return gettext("Find %(number)s of %(total)s") % facts


def _guide(game: Game, steps: list[Step], turn: int, look: Look) -> Walkthrough | None:
    board, pattern, dealer = steps[turn].board, game.rules.pattern, game.rules.dealer
    if pattern.size != SET_SIZE or pattern.keeps_previous or pattern.given(board.previous):
        return None
    if game.rules.is_face_down:
        return None
    if game.rules.found_cards is FoundCards.STAY:
        return present_walkthrough(guide(board.cards), look)
    # A script replaces each board whole, so a card that is on both is there by chance. And
    # where every card moves, a player cannot tell which are new.
    can_tell_new = turn and not game.script and not dealer.moves_cards
    before = steps[turn - 1].board.cards if can_tell_new else ()
    new = tuple(card for card in board.cards if card not in before)
    return present_walkthrough(way_to_a_set(board.cards, new), look)


def _taken_heading(step: Step, mode: Mode, *, is_timed: bool) -> str:
    if step.find is None:
        return ""
    if not is_timed:
        return gettext("Taken")
    if mode.hint.ends_search and step.shown_ms is not None:
        return gettext("Shown after %(time)s") % {"time": wording.seconds(step.shown_ms)}
    return gettext("Taken after %(time)s") % {"time": wording.seconds(step.find.find_ms)}


def present_past_board(
    step: Step, mode: Mode, viewer: Preferences, *, is_timed: bool = True
) -> PastBoard:
    look = Look.of(viewer)
    misses = []
    for miss, faults in step.misses:
        reason = wording.explain(faults, viewer.palette)
        facts = {"time": wording.duration(miss.at_ms), "reason": reason}
        why = gettext("At %(time)s: %(reason)s.") % facts if is_timed else f"{capfirst(reason)}."
        misses.append(ExplainedMiss(miss.cards, why))
    return PastBoard(
        mode=mode,
        previous_label=str(words_for(mode).previous),
        # Given cards are in the set, but the player did not take them.
        previous=[
            _laid(card, Step(step.board) if step.board.given else step, look)
            for card in step.board.previous
        ],
        cards=[_laid(card, step, look) for card in step.board.cards],
        misses=misses,
        narrowed_note=_narrowed_note(len(step.look)) if step.look else "",
        # A whole set that was shown is marked on the board.
        hints=() if mode.hint.ends_search else tuple(step.hints),
    )


def _narrowed_note(count: int) -> str:
    return ngettext(
        "A hint narrowed this board to %(count)s card.",
        "A hint narrowed this board to %(count)s cards.",
        count,
    ) % {"count": count}


def _laid(card: Card, step: Step, look: Look) -> LaidCard:
    return LaidCard(face_of(card, look), is_taken=card in step.taken, is_hinted=card in step.hints)


def _timeline(steps: list[Step], numbers: list[int], turn: int) -> list[Bar]:
    finds = [(step.find, bool(step.misses)) for step in steps if step.find]
    slowest_ms = max((find.find_ms for find, _ in finds), default=0) or 1
    plain = gettext("Board %(number)s: %(time)s")
    with_miss = gettext("Board %(number)s: %(time)s, with a miss")
    return [
        Bar(
            turn=find.turn,
            number=numbers[find.turn],
            find_ms=find.find_ms,
            title=(with_miss if has_miss else plain)
            % {"number": numbers[find.turn], "time": wording.seconds(find.find_ms)},
            height_percent=round(find.find_ms / slowest_ms * _TALLEST_BAR_PERCENT),
            has_miss=has_miss,
            is_current=find.turn == turn,
        )
        for find, has_miss in finds
    ]


class Review(NamedTuple):
    title: str
    byline: str
    secret_note: str
    private_note: str
    link: str


def present_review(game: Game, viewer: User | None, secret_note: str, link: str) -> Review:
    title = occasion_of(game).names(game).heading
    return Review(title, _byline(game, viewer), secret_note, _private_note(game), link)


def _byline(game: Game, viewer: User | None) -> str:
    player = game.player
    if known := overseen_player(game, viewer):
        name = format_html('<a href="{}"><bdi translate="no">{}</bdi></a>', known.url, known.label)
        return format_html(gettext("By {name}"), name=name)
    if player.is_guest:
        return gettext("By a guest")
    if player.is_pupil:
        return gettext("By a pupil")
    name = format_html('<bdi translate="no">{}</bdi>', player.username)
    if player.is_listed:
        name = format_html('<a href="{}">{}</a>', player.get_absolute_url(), name)
    return format_html(gettext("By {name}"), name=name)


def _private_note(game: Game) -> str:
    if is_shared(game):
        return ""
    if game.player.is_pupil:
        return gettext("Only the pupil and the club's organisers can see this review.")
    if not game.is_finished:
        return gettext("Only you can see this review, since the game was not finished.")
    if note := occasion_of(game).private_note:
        return str(note)
    return gettext("Only you can see this review, since you are private.")
