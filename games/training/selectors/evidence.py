"""The games that the coach learns from, and those by which it judges one game's luck."""

from dataclasses import replace
from itertools import chain
from operator import attrgetter
from statistics import fmean, mode
from typing import NamedTuple

import numpy as np

from accounts.models import User
from games.engine import DECK, MODES, Mode
from games.models import Game, GameQuerySet
from games.selectors.summaries import Finds, finds_in
from games.training.coach.diagnosis import RECENT_FINDS, Luck, luck_of
from games.training.coach.race import fit
from games.training.coach.searches import Searches
from games.training.coach.topics import overruns

from .queue import RETRIED_MODES

# In the other modes a search is no race among plain sets, a feature never differs, or the cards
# do not stay put.
COACHED_MODES = [
    key for key in RETRIED_MODES if MODES[key].deck == DECK and not MODES[key].dealer.moves_cards
]
RECENT_GAMES = 100
_FINDS_IN_CLASSIC = 24
_COLUMNS = ("uuid", "player", "mode", "status", "created_at", "turn", "miss_count")

# About three games of Classic, and sixteen.
FEWEST_FINDS = 65
_MOST_FINDS = 400
_MOST_GAMES = 40
_UNASSISTED = Game.objects.attempts().filter(practice=False).values_list("pk", "turn")


def coached(games: GameQuerySet) -> GameQuerySet:
    """Those that were played without help, in a mode that the coach understands."""
    return games.attempts().filter(mode__in=COACHED_MODES, practice=False, turn__gt=0)


def first_to_hold(finds: int, games: GameQuerySet) -> list[Game]:
    """The first of these games, as far as it takes to hold that many finds."""
    taken = []
    for game in games.only(*_COLUMNS)[:RECENT_GAMES]:
        taken.append(game)
        finds -= game.turn
        if finds <= 0:
            break
    return taken


def coached_games(player: User, finds: int = RECENT_FINDS) -> list[Game]:
    """The latest unassisted games, oldest first, going back until they hold that many finds."""
    return first_to_hold(finds, coached(player.games.all()).order_by("-created_at"))[::-1]


class UsualGame(NamedTuple):
    """What "a game" means when a cost is stated for one."""

    mode: Mode
    finds: float


def usual_game(games: list[Game]) -> UsualGame:
    """The mode that was finished most often, with its mean number of finds."""
    finished = [game for game in reversed(games) if game.is_finished]
    if not finished:
        return UsualGame(MODES["classic"], _FINDS_IN_CLASSIC)
    key = mode(game.mode for game in finished)
    return UsualGame(MODES[key], fmean(game.turn for game in finished if game.mode == key))


def searches_in(games: list[Game]) -> Searches:
    """In the order in which the games were dealt. `Searches.game` holds their keys."""
    in_order = sorted(games, key=attrgetter("created_at", "pk"))
    searches = as_searches(finds_in(game.pk for game in in_order))
    rates = {game.pk: game.miss_count / max(1, game.turn) for game in games}
    keys, places = np.unique(searches.game, return_inverse=True)
    return replace(searches, misses=np.array([rates[key] for key in keys.tolist()])[places])


def as_searches(finds: Finds) -> Searches:
    """Finds say nothing of misses, so these have none."""
    return Searches(
        game=finds.game,
        taken=finds.kind,
        offered=finds.kinds_offered().astype(float),
        # No search takes no time, though two claims can arrive in one millisecond.
        ms=np.maximum(finds.ms, 1).astype(float),
        misses=np.zeros(len(finds)),
    )


def searches_among(searches: Searches, games: list[Game]) -> Searches:
    return searches[np.isin(searches.game, [game.pk for game in games])]


def luck_in(game: Game) -> Luck | None:
    """None if the player has too few other games to say what is usual."""
    searches = as_searches(finds_in([game.pk, *_games_around(game)]))
    own, usual = searches[searches.game == game.pk], searches[searches.game != game.pk]
    return luck_of(own, fit(usual)) if len(usual) >= FEWEST_FINDS else None


def _games_around(game: Game) -> list[int]:
    """The keys of the games before it, so that an old game is judged by the pace of its day.

    Later games fill in for a player's first few. Each mode deals boards of its own hardness, so
    only this one counts.
    """
    rows = _UNASSISTED.filter(player=game.player_id, mode=game.mode)
    before = rows.filter(ended_at__lt=game.ended_at).order_by("-ended_at")[:_MOST_GAMES]
    after = rows.filter(ended_at__gt=game.ended_at).order_by("ended_at")[:_MOST_GAMES]
    around, finds = [], 0
    for key, turns in chain(before, after):
        around.append(key)
        finds += turns
        if finds >= _MOST_FINDS:
            break
    return around


class LongSearch(NamedTuple):
    game: Game
    turn: int
    ms: int


def longest_searches(games: list[Game], count: int) -> list[LongSearch]:
    """The longest of these games' long searches, leaving out interruptions."""
    finds = finds_in(game.pk for game in games)
    if not len(finds):
        return []
    rows = np.flatnonzero(overruns(as_searches(finds))[0])
    by_key = {game.pk: game for game in games}
    return [
        LongSearch(by_key[finds.game[row]], int(finds.turn[row]), int(finds.ms[row]))
        for row in rows[np.argsort(-finds.ms[rows])][:count]
    ]
