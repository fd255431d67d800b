"""An ended game, laid out for its player."""

from dataclasses import dataclass
from typing import NamedTuple

from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext

from accounts.models import User
from games.engine import Cards, Mode, Sets
from games.models import Board, Game
from games.occasions import occasion_of
from games.selectors.leaderboards import ranks_after
from games.selectors.replay import shown_turns
from games.selectors.results import Comparison, compare, timed_finds
from games.services.transitions import hold_threshold_ms

from . import wording
from .claim_words import words_for
from .leaderboards import Rank, present_rank
from .occasions import Link, Panel, presenter_of


class TimedFind(NamedTuple):
    cards: Cards
    find_ms: int
    percent_of_slowest: int
    was_shown: bool


@dataclass(frozen=True)
class Result:
    game: Game
    name: str
    title: str
    best_tag: str
    against_recent: str
    previous_best: Game | None
    ranks: list[Rank]
    note: str
    """Why the game does not count everywhere, if it does not."""

    play_again: Panel
    review_url: str
    progress: Link
    panel: Panel | None
    secret_note: str
    sets_left: Sets
    sets_left_heading: str
    finds: list[TimedFind]


def present_result(board: Board, player: User, site_url: str) -> Result:
    game = board.game
    occasion = presenter_of(game)
    is_secret = occasion_of(game).hides_cards(game, player)
    shows_cards = game.started_at is not None and not is_secret
    sets_left = board.sets if shows_cards and not game.is_finished else ()
    comparison = compare(game) if game.is_ranked else None
    review_url = reverse("review", args=[game.uuid], query={"turn": game.turn} if sets_left else {})
    return Result(
        game=game,
        name=occasion.name(game),
        title=occasion.result_title(game),
        best_tag=_best_tag(comparison),
        against_recent=_against_recent(comparison, game.rules) if comparison else "",
        previous_best=comparison.previous_best if comparison else None,
        ranks=[present_rank(board, standing, game) for board, standing in ranks_after(game)],
        note=_note(game, player),
        play_again=occasion.play_again(game),
        review_url=review_url if shows_cards else "",
        progress=occasion.progress_link(game),
        panel=occasion.result_panel(game, site_url),
        secret_note=occasion.own_secret_note(game) if is_secret else "",
        sets_left=sets_left,
        sets_left_heading=words_for(game.rules).were_there(len(sets_left)),
        finds=_finds(game) if shows_cards else [],
    )


def _finds(game: Game) -> list[TimedFind]:
    finds = timed_finds(game)
    slowest_ms = max((find_ms for _, find_ms in finds), default=0) or 1
    shown = shown_turns(game)
    return [
        TimedFind(cards, ms, round(100 * ms / slowest_ms), was_shown=turn in shown)
        for turn, (cards, ms) in enumerate(finds)
    ]


def _best_tag(comparison: Comparison | None) -> str:
    if comparison is None or not comparison.is_best:
        return ""
    if comparison.previous_best:
        return gettext("New personal best")
    return gettext("Your first personal best")


def _against_recent(comparison: Comparison, mode: Mode) -> str:
    count = comparison.recent_count
    if not count:
        return ""
    if not comparison.gap:
        sentence = ngettext(
            "Level with your previous game (%(mean)s).",
            "Level with the mean of your previous %(count)s games (%(mean)s).",
            count,
        )
    elif mode.ranks_by_finds and comparison.is_better:
        sentence = ngettext(
            "%(gap)s more than your previous game (%(mean)s).",
            "%(gap)s more than the mean of your previous %(count)s games (%(mean)s).",
            count,
        )
    elif mode.ranks_by_finds:
        sentence = ngettext(
            "%(gap)s fewer than your previous game (%(mean)s).",
            "%(gap)s fewer than the mean of your previous %(count)s games (%(mean)s).",
            count,
        )
    elif comparison.is_better:
        sentence = ngettext(
            "%(gap)s faster than your previous game (%(mean)s).",
            "%(gap)s faster than the mean of your previous %(count)s games (%(mean)s).",
            count,
        )
    else:
        sentence = ngettext(
            "%(gap)s slower than your previous game (%(mean)s).",
            "%(gap)s slower than the mean of your previous %(count)s games (%(mean)s).",
            count,
        )
    gap = comparison.gap
    return sentence % {
        "gap": wording.figure(gap, mode) if mode.ranks_by_finds else wording.seconds(gap),
        "mean": wording.figure(comparison.recent_mean, mode),
        "count": count,
    }


def _note(game: Game, player: User) -> str:
    if game.void:
        return gettext("An admin voided this game, so it counts for nothing.")
    if game.held and game.clock_went_back:
        return gettext(
            "The server's clock was changed during this game, so its time may be wrong. It is "
            "kept, and counts once an admin approves it."
        )
    if game.held:
        return gettext(
            "This game is held for review: it averaged %(pace)s a find, and games under %(limit)s "
            "are checked. It is kept, and joins your bests and the leaderboards once an admin "
            "approves it."
        ) % {
            "pace": wording.seconds(game.mean_find_ms),
            "limit": wording.seconds(hold_threshold_ms(game.rules)),
        }
    if game.practice:
        return str(presenter_of(game).practice_note)
    if game.is_finished and not game.turn:
        return gettext("Time ran out before your first find, so this game is not ranked.")
    if game.is_finished and player.is_guest:
        return format_html(
            gettext(
                'Guests are on no leaderboard. <a href="{url}">Sign up</a> to put this result '
                "there. Your games come with you."
            ),
            url=f"{reverse('account_signup')}?next={game.get_absolute_url()}",
        )
    if game.is_finished and player.is_private:
        return gettext("You are private, so this result is on no leaderboard.")
    return ""
