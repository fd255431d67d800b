"""For `verify_games`: how training's own rows disagree with the games that they belong to."""

from collections.abc import Iterator

from games.engine import DRILLS, Cards, find_sets
from games.engine.dealers import split
from games.engine.method import SET_SIZE, best_split
from games.models import Game
from games.training.models import GROUP, UNLIKE, Drill, SlowBoard


def training_faults(games: list[Game]) -> Iterator[tuple[Game, str]]:
    drills = Drill.objects.in_bulk(game.pk for game in games)
    for game in games:
        for fault in _drill_faults(game, drills.get(game.pk)):
            yield game, fault
    by_key = {game.pk: game for game in games}
    for slow in SlowBoard.objects.filter(game__in=games).order_by("turn"):
        game = by_key[slow.game_id]
        for fault in _slow_board_faults(game, slow):
            yield game, fault


def _drill_faults(game: Game, drill: Drill | None) -> Iterator[str]:
    if game.mode not in DRILLS:
        if drill or game.script:
            yield "it is no drill, but has a drill's record or script"
    elif drill is None:
        yield "it is a drill, but has no record of what it was built for"
    elif len(drill.retried) != len(game.script):
        yield f"its script has {len(game.script)} boards, but its record has {len(drill.retried)}"
    else:
        fresh = (split(one) for one, key in zip(game.script, drill.retried, strict=True) if not key)
        if any(len(cards) != drill.board_size for given, cards in fresh if not given):
            yield "its one-set boards are not of the size in its record"
        yield from _method_faults(game, drill)


def _method_faults(game: Game, drill: Drill) -> Iterator[str]:
    for key, turns in drill.method_turns.items():
        for turn in turns:
            if turn not in range(len(game.script)) or _trained_by(game.script[turn]) != key:
                yield f"board {turn} is no {key!r} board, though its record says so"


def _trained_by(board: Cards) -> str | None:
    """The key of the drill that teaches where this board's only set lies."""
    sets = find_sets(board)
    if len(sets) != 1:
        return None
    in_biggest = set(sets[0]).intersection(best_split(board).biggest.cards)
    return {SET_SIZE: GROUP.key, 1: UNLIKE.key}.get(len(in_biggest))


def _slow_board_faults(game: Game, slow: SlowBoard) -> Iterator[str]:
    if slow.player_id != game.player_id:
        yield f"board {slow.turn} is in another player's retry queue"
    dealt = {board.turn: board.previous + board.cards for board in game.boards.all()}
    if slow.cards != dealt.get(slow.turn):
        yield f"board {slow.turn} is in the retry queue with other cards than were dealt"
