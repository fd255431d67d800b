"""What the page of a running game needs in order to answer each claim by itself."""

from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import User
from games.engine import FoundCards
from games.models import Board, Game
from games.occasions import occasion_of, penalty_ms
from games.parts import Rival
from games.selectors.results import best_pace, pace_of

from .claim_words import words_for
from .messages import miss_cost


class Progress(NamedTuple):
    """In finds, or in milliseconds if the game `is_timed`."""

    done: int
    total: int
    is_timed: bool
    looked_ms: int
    """How long the find under way has taken so far."""

    is_of_board: bool = False
    """Whether it starts again with each board, and so says nothing of the game's end."""


class Note(NamedTuple):
    """The words and colours for a picture of a miss."""

    cost: str
    features: list[str]
    inks: tuple[str, ...]
    broken_chain: str


class Split(NamedTuple):
    """The pace to race against, and the player's own clock at their last find."""

    pace: list[int]
    last_find_ms: int
    limit_ms: int
    beyond: str
    """What it says in a timed game, once the player has more finds than that pace."""


class Feedback(NamedTuple):
    progress: Progress
    note: Note
    split: Split | None


def present_feedback(board: Board, viewer: User, rival: Rival | None) -> Feedback:
    game, words = board.game, words_for(board.game.rules)
    features = [str(name) for name in words.at_fault]
    return Feedback(
        progress=_progress(board),
        note=Note(
            miss_cost(game, viewer), features, viewer.palette.colours, str(words.take_links_exactly)
        ),
        split=_split(game, rival) if viewer.live_split else None,
    )


def _progress(board: Board) -> Progress:
    game = board.game
    played_ms, limit_ms = game.clock_at(timezone.now()), game.rules.time_limit_ms
    looked_ms = played_ms - game.last_find_ms
    if limit_ms:
        return Progress(played_ms + penalty_ms(game, game.miss_count), limit_ms, True, looked_ms)
    cards_stay = game.rules.found_cards is FoundCards.STAY
    is_of_board = cards_stay and game.rules.dealer.uses_up_deck
    if cards_stay and game.started_at:
        found = len(board.as_table().found)
        return Progress(found, found + len(board.sets), False, looked_ms, is_of_board)
    return Progress(game.turn, _most_finds(game), False, looked_ms, is_of_board)


def _most_finds(game: Game) -> int:
    """A game that clears a deck often ends a few finds short of this, with no set left."""
    mode = game.rules
    if game.script:
        return len(game.script)
    # After the first, each claim of a chain takes fewer cards from the deck.
    reused = mode.pattern.links
    return mode.target or (len(mode.deck) - reused) // (mode.pattern.size - reused)


def _split(game: Game, rival: Rival | None) -> Split | None:
    """It races the rival, or else the player's best if this game could take that one's place."""
    if rival:
        pace = rival.pace.times
    else:
        pace = best_pace(game.player_id, game.mode) if occasion_of(game).periods else []
    if not pace:
        return None
    beyond = gettext("{count} ahead") if rival else gettext("Best +{count}")
    return Split(list(pace), max(pace_of(game), default=0), game.rules.time_limit_ms or 0, beyond)
