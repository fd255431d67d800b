"""An ended game, laid out for its player."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext

from accounts import signups
from accounts.models import User
from games.engine import Cards, Sets
from games.models import Board, Game
from games.occasions import occasion_of
from games.parts import Contest, Ending, Pace, Panel
from games.selectors.leaderboards import ranks_after
from games.selectors.moves import StoredFind, best_before, finds_of
from games.selectors.replay import shown_turns
from games.selectors.results import Comparison, compare, pace_of, pace_of_finds
from games.services.transitions import hold_threshold_ms

from . import dates, wording
from .add_ons import present_add_ons, present_buttons
from .claim_words import words_for
from .day_of_play import DayPanel, present_day
from .first_steps import NextStep, step_after
from .leaderboards import Rank, present_rank
from .long_searches import LongSearches, present_long_searches
from .own_record import OwnRecord, present_own_record
from .pace_chart import PaceChart, pace_chart


class LastBoard(NamedTuple):
    reason: str = ""
    cards: Cards = ()
    """The cards that were left, if there was nothing to find among them."""

    previous: Cards = ()
    """The end of the chain, to which those cards could not be joined."""

    previous_heading: str = ""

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
        return LastBoard()
    if not board.cards:
        return LastBoard(gettext("You cleared every card!"))
    if board.previous:
        reason = str(words.chain_ended)
    else:
        reason = gettext("The deck is empty.") + f" {words.none_left}"
    if not shows_cards:
        return LastBoard(reason)
    return LastBoard(reason, board.cards, board.previous, str(words.last_find))


class TimedFind(NamedTuple):
    cards: Cards
    find_ms: int
    percent_of_slowest: int
    was_shown: bool


@dataclass(frozen=True)
class Result:
    """The last reply and the request after it each show a part, so some parts are read on use."""

    game: Game
    name: str
    title: str
    headline: str
    headline_tag: str
    """It marks a game that could have counted, and is practice."""

    comparison: Comparison | None
    stored_finds: list[StoredFind]
    pace: PaceChart | None
    long_searches: LongSearches | None
    note: str
    """Why the game does not count everywhere, if it does not."""

    ending: Ending
    is_relaxed: bool
    review_url: str
    buttons: list[Panel]
    """The end of the quiet row."""

    next_step: NextStep | None
    secret_note: str
    last_board: LastBoard
    shows_cards: bool

    @cached_property
    def own_record(self) -> OwnRecord:
        return present_own_record(self.game, self.comparison) if self.comparison else OwnRecord()

    @property
    def honours(self) -> list[str]:
        """What the game won its player. Any of them turns the headline gold."""
        return list(filter(None, (self.own_record.best_tag, self.own_record.level_tag)))

    @property
    def leads_to_next_game(self) -> bool:
        return not self.ending.lead_template

    @property
    def day_can_follow(self) -> bool:
        """Whether it is sure to have a day's panel, for which the last reply can keep a place."""
        return self.game.turn > 0 and not self.is_relaxed

    @cached_property
    def day(self) -> DayPanel | None:
        return None if self.is_relaxed else present_day(self.game)

    @cached_property
    def add_ons(self) -> list[Panel]:
        return present_add_ons(self.game) if self.shows_cards else []

    @cached_property
    def ranks(self) -> list[Rank]:
        return [present_rank(board, place, self.game) for board, place in ranks_after(self.game)]

    @cached_property
    def finds(self) -> list[TimedFind]:
        is_listed = self.shows_cards and not self.ending.lead_shows_finds
        return _finds(self.game, self.stored_finds) if is_listed else []


def present_result(board: Board, player: User, site_url: str) -> Result:
    game = board.game
    occasion = occasion_of(game)
    ending, names = occasion.ending(game, site_url), occasion.names(game)
    secret_note = occasion.secret(game, player)
    shows_cards = game.started_at is not None and not secret_note
    last_board = present_last_board(board, shows_cards=shows_cards)
    comparison = compare(game) if game.is_ranked else None
    review_query = {"turn": game.turn} if last_board.sets else {}
    review_url = reverse("review", args=[game.uuid], query=review_query)
    ended = dates.moment(game.ended_at) if game.ended_at else ""
    # Each part that reads them tells of times.
    finds = [] if occasion.is_relaxed else finds_of(game)
    times_ms = [find.find_ms for find in finds]
    has_chart = not (occasion.is_relaxed or ending.lead_shows_finds)
    next_step = step_after(game)
    buttons = present_buttons(game) if shows_cards and not occasion.is_relaxed else []
    if ending.other_way and not (next_step and next_step.button == ending.other_way):
        buttons.append(ending.other_way)
    return Result(
        game=game,
        name=names.heading,
        title=ending.title or format_html("{} · {}", names.title, ended),
        headline=_praise(game) if occasion.is_relaxed else wording.result(game),
        headline_tag=wording.practice_tag(game) if occasion.periods and game.is_finished else "",
        comparison=comparison,
        stored_finds=finds,
        pace=_pace(game, finds, comparison, ending.contest) if has_chart else None,
        long_searches=present_long_searches(game, times_ms) if shows_cards else None,
        note=ending.note or _note(game, player),
        ending=ending,
        is_relaxed=occasion.is_relaxed,
        review_url=review_url if shows_cards else "",
        buttons=buttons,
        next_step=next_step,
        secret_note=secret_note,
        last_board=last_board,
        shows_cards=shows_cards,
    )


def _praise(game: Game) -> str:
    return gettext("Well done!") if game.is_finished and game.turn else gettext("Good try!")


def _pace(
    game: Game, finds: list[StoredFind], comparison: Comparison | None, contest: Contest | None
) -> PaceChart | None:
    if not game.turn:
        return None
    paces = [Pace(gettext("This game"), pace_of_finds(game, finds))]
    if contest and contest.rival:
        paces.append(contest.rival)
    elif best := comparison.previous_best if comparison else best_before(game):
        is_best = comparison is not None and comparison.is_best
        label = gettext("Your old best") if is_best else gettext("Your best")
        paces.append(Pace(label, pace_of(best)))
    return pace_chart(paces, game.rules)


def _finds(game: Game, finds: list[StoredFind]) -> list[TimedFind]:
    slowest_ms = max((find.find_ms for find in finds), default=0) or 1
    shown = shown_turns(game)
    return [
        TimedFind(cards, ms, round(100 * ms / slowest_ms), was_shown=turn in shown)
        for turn, (cards, _, ms) in enumerate(finds)
    ]


def _note(game: Game, player: User) -> str:
    if game.void:
        return gettext("An admin voided this game, so it counts for nothing.")
    if game.held and game.clock_went_back:
        return gettext(
            "The server's clock was changed during this game, so its time may be wrong. It is "
            "kept, and counts once an admin approves it."
        )
    if game.held:
        return str(occasion_of(game).held_note) % {
            "pace": wording.seconds(game.mean_find_ms),
            "limit": wording.seconds(hold_threshold_ms(game.rules)),
        }
    if game.practice:
        return str(occasion_of(game).practice_note)
    if game.is_finished and not game.turn:
        return gettext("Time ran out before your first find, so this game is not ranked.")
    if game.is_finished and player.is_guest:
        if not signups.are_open():
            return gettext("Guests are not ranked.")
        return format_html(
            gettext(
                'Guests are on no leaderboard. <a href="{url}">Sign up</a> to put this result '
                "there. Your games come with you."
            ),
            url=f"{reverse('account_signup')}?next={game.get_absolute_url()}",
        )
    if game.is_finished and player.is_pupil:
        return gettext("You are ranked only on your club's boards.")
    if game.is_finished and player.is_private:
        return gettext("You are private, so this result is on no leaderboard.")
    return ""
