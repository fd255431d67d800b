"""Replays stored games through the engine, and checks the stored bests against the games."""

from collections.abc import Iterator

from django.db.models import Prefetch, QuerySet

from games import days
from games.engine import MISS_PENALTY_MS, MODES, RULES_VERSION, RuleError, Table, deal
from games.models import Best, Board, Find, Game

from .bests import derive_bests, rebuild_bests
from .locks import locked


def _with_records(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.prefetch_related(
        Prefetch("boards", Board.objects.order_by("turn")),
        Prefetch("finds", Find.objects.order_by("turn")),
        "misses",
    )


def check_games() -> Iterator[tuple[Game, list[str]]]:
    """Every game, with what is wrong with it."""
    for game in _with_records(Game.objects.order_by("pk")).iterator(chunk_size=200):
        faults = list(_faults(game))
        if faults:
            # It may only have been played on while we read it, so look again with it held still.
            with locked(game.player_id):
                again = _with_records(Game.objects.filter(pk=game.pk))
                faults = [fault for held in again for fault in _faults(held)]
        yield game, faults


def _faults(game: Game) -> Iterator[str]:
    if game.mode not in MODES or game.rules_version != RULES_VERSION:
        yield f"no rules are known for {game.mode} version {game.rules_version}"
        return
    finds = list(game.finds.all())
    try:
        tables = [deal(game.deck, game.mode, seed=game.seed)]
        for find in finds:
            tables.append(tables[-1].claim(find.cards))
    except RuleError as error:
        yield f"its finds do not replay: {error}"
        return
    yield from _board_faults(game, tables)
    yield from _time_faults(game, finds)
    if game.deadline_ms is None and game.is_finished != tables[-1].is_over:
        yield f"it is {game.status}, which its last board contradicts"


def _board_faults(game: Game, tables: list[Table]) -> Iterator[str]:
    boards = list(game.boards.all())
    if not len(boards) == len(tables) == game.turn + 1:
        yield f"it counts {game.turn} finds, but stores {len(tables) - 1} and {len(boards)} boards"
    for board, table in zip(boards, tables, strict=False):
        if board.as_table() != table:
            yield f"board {board.turn} is not what the engine deals"
    misses = list(game.misses.all())
    if len(misses) != game.miss_count:
        yield f"it counts {game.miss_count} misses, but stores {len(misses)}"
    for miss in misses:
        if miss.turn >= len(tables) or miss.cards in tables[miss.turn].sets:
            yield f"the miss on board {miss.turn} is no miss"


def _time_faults(game: Game, finds: list[Find]) -> Iterator[str]:
    total_ms = 0
    for find in finds:
        total_ms += find.find_ms
        if find.at_ms != total_ms:
            yield f"the time of the find on board {find.turn} does not add up"
            break
    if game.ended_at and game.day != days.day_of(game.ended_at):
        yield "its day is not the day on which it ended, in this time zone"
    if game.is_finished:
        if game.deadline_ms is None:
            total_ms += game.miss_count * MISS_PENALTY_MS
        if (game.time_ms, game.score) != (total_ms, game.rules.score(game.turn, total_ms)):
            yield f"its result is {game.time_ms} ms, but its finds and misses make {total_ms} ms"


def check_bests(player_id: int) -> list[str]:
    """Each stored best that differs from what the player's games say."""
    with locked(player_id):
        stored = dict(map(_entry, Best.objects.filter(player=player_id)))
        derived = dict(map(_entry, derive_bests(player_id)))
    return [
        f"the best for {name} is "
        + ("missing" if name not in stored else "wrong" if name in derived else "left over")
        for name in sorted(stored.keys() | derived.keys())
        if stored.get(name) != derived.get(name)
    ]


def _entry(best: Best) -> tuple[str, tuple[object, ...]]:
    name = f"{best.mode}, {best.period} from {best.starts_on},"
    return name, (best.game_id, best.score, best.ended_at, best.listed)


def rebuild(player_id: int) -> None:
    """Work out again all that derives from the player's games and the site's time zone."""
    with locked(player_id):
        moved = []
        for game in Game.objects.filter(player=player_id).only("ended_at", "day"):
            if game.ended_at and game.day != days.day_of(game.ended_at):
                game.day = days.day_of(game.ended_at)
                moved.append(game)
        Game.objects.bulk_update(moved, ["day"], batch_size=500)
        rebuild_bests(player_id)
