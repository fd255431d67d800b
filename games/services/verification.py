"""Replays stored games through the engine, and checks all that derives from them."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date
from typing import NamedTuple, TypeAlias
from uuid import UUID

from django.db.models import Min, Prefetch

from accounts.locks import locked
from config.common.pacing import paced, paced_batches
from games import days
from games.engine import ALL_MODES, RULES_VERSION, NotASet, RuleError, Table
from games.models import Best, Board, Find, Game, GameQuerySet, Miss, RankedBy, Summary
from games.models.summary import Packed, pack
from games.occasions import occasion_of, penalty_ms

from .bests import derive_bests, refresh_weeks
from .summaries import summarise

GAMES_A_BATCH = 200

Check: TypeAlias = Callable[[list[Game]], Iterable[tuple[Game, str]]]

_CHECKS: list[Check] = []


def register(check: Check) -> None:
    """Add a feature's check of its own rows. It gets a batch of games, with their boards loaded.

    Call it from the feature's `AppConfig.ready`.
    """
    _CHECKS.append(check)


def check_games() -> Iterator[tuple[UUID, list[str]]]:
    """The id of every game, with what is wrong with it."""
    keys = Game.objects.order_by("pk").values_list("pk", "uuid", "player")
    last = 0
    while batch := list(keys.filter(pk__gt=last)[:GAMES_A_BATCH]):
        last = batch[-1][0]
        found = _check([pk for pk, _, _ in batch])
        for pk, uuid, player_id in batch:
            if faults := found.get(pk, []):
                # It may have been played on while we read it, or share a batch with an unreadable
                # game, so look again at it alone and held still.
                with locked(player_id):
                    faults = _check([pk]).get(pk, [])
            yield uuid, faults


def _with_records(pks: list[int]) -> GameQuerySet:
    games = Game.objects.filter(pk__in=pks).select_related("summary")
    return games.prefetch_related(
        Prefetch("boards", Board.objects.order_by("turn")),
        Prefetch("finds", Find.objects.order_by("turn")),
        Prefetch("misses", Miss.objects.order_by("pk")),
        "hints",
    )


def _check(pks: list[int]) -> dict[int, list[str]]:
    try:
        loaded = list(_with_records(pks))
        of_features = [fault for check in _CHECKS for fault in check(loaded)]
    except RuleError as error:
        return {pk: [f"its cards cannot be read: {error}"] for pk in pks}
    # A summary is judged only by rows that are right themselves.
    faults = {
        game.pk: [*(list(_faults(game)) or _summary_faults(game)), *_fairness_faults(game)]
        for game in loaded
    }
    for game, fault in of_features:
        faults[game.pk].append(fault)
    return faults


def _faults(game: Game) -> Iterator[str]:
    if game.mode not in ALL_MODES or not 1 <= game.rules_version <= RULES_VERSION:
        yield f"no rules are known for {game.mode} version {game.rules_version}"
        return
    finds = list(game.finds.all())
    try:
        tables = [game.first_table()]
        for find in finds:
            tables.append(tables[-1].claim(find.cards))
    except RuleError as error:
        yield f"its finds do not replay: {error}"
        return
    yield from _board_faults(game, tables)
    yield from _time_faults(game, finds)
    if game.rules.time_limit_ms is None and game.is_finished != tables[-1].is_over:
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
        if miss.turn >= len(tables) or not _is_miss(tables[miss.turn], miss):
            yield f"the miss on board {miss.turn} is no miss"


def _is_miss(table: Table, miss: Miss) -> bool:
    try:
        table.claim(miss.cards)
    except RuleError as error:
        return isinstance(error, NotASet)
    return False


def _time_faults(game: Game, finds: list[Find]) -> Iterator[str]:
    total_ms = 0
    for turn, find in enumerate(finds):
        total_ms += find.find_ms
        if (find.turn, find.at_ms) != (turn, total_ms):
            yield f"the find on board {turn} does not follow from the one before"
            return
    if game.last_find_ms != total_ms:
        yield f"its last find is at {game.last_find_ms} ms, but its finds make {total_ms} ms"
    if (deadline_ms := game.rules.time_limit_ms) is not None:
        for miss in game.misses.all():
            deadline_ms = max(deadline_ms - penalty_ms(game), miss.at_ms)
        if game.deadline_ms != deadline_ms or total_ms > deadline_ms:
            yield f"it does not keep to its time limit of {deadline_ms} ms"
    elif game.is_finished and game.ended_at:
        if game.clock_at(game.ended_at) != total_ms:
            yield "its finds do not fill the time from its start to its end"
        total_ms += penalty_ms(game, game.miss_count)
    result = (total_ms, game.rules.score(game.turn, total_ms))
    if game.is_finished and (game.time_ms, game.score) != result:
        yield f"its result is not the {total_ms} ms that its finds and misses make"


def _summary_faults(game: Game) -> Iterator[str]:
    finds = [(find.turn, find.cards, find.find_ms) for find in game.finds.all()]
    if game.fastest_find_ms != min((find_ms for _, _, find_ms in finds), default=None):
        yield "its fastest find is not the fastest of its finds"
    boards = [(board.turn, board.cards, board.sets) for board in game.boards.all()]
    stored = _stored_summary(game)
    derived = pack(boards, finds) if game.ended_at and finds else None
    if stored != derived:
        yield "its summary is " + ("missing" if not stored else "wrong" if derived else "left over")


def _stored_summary(game: Game) -> Packed | None:
    summary = getattr(game, "summary", None)
    return Packed(bytes(summary.finds), bytes(summary.offers)) if summary else None


def _fairness_faults(game: Game) -> Iterator[str]:
    if not game.practice and (game.paused_ms or game.hints.all()):
        yield "it had a hint or a pause, but is not practice"
    occasion = occasion_of(game)
    if game.day != occasion.day_of(game):
        yield "its day is not the day on which it ended, in this time zone"
    if game.started_at and not (game.practice or occasion.periods):
        yield f"it is a {occasion.key} game, but is not practice"


_NAMES: dict[str, str] = {RankedBy.SINGLE: "best", RankedBy.AVERAGE: "best average"}


class _BestKey(NamedTuple):
    mode: str
    period: str
    starts_on: date
    ranked_by: str


class _WrongBest(NamedTuple):
    key: _BestKey
    stored: tuple[object, ...] | None
    derived: tuple[object, ...] | None


def check_bests(player_id: int) -> list[str]:
    """Each stored best that differs from what the player's games say."""
    wrong = _wrong_bests(player_id)
    if wrong:
        # A game may have ended between the reads. What is truly wrong is the same a second time.
        wrong &= _wrong_bests(player_id)
    return [
        f"the {_NAMES[key.ranked_by]} for {key.mode}, {key.period} from {key.starts_on}, is "
        + ("missing" if not stored else "wrong" if derived else "left over")
        for key, stored, derived in sorted(wrong, key=lambda one: one.key)
    ]


def _wrong_bests(player_id: int) -> set[_WrongBest]:
    """It takes no lock, since reading a long history would hold it for too long."""
    stored = dict(map(_entry, Best.objects.filter(player=player_id)))
    derived = dict(map(_entry, derive_bests(player_id)))
    return {
        _WrongBest(key, stored.get(key), derived.get(key))
        for key in stored.keys() | derived.keys()
        if stored.get(key) != derived.get(key)
    }


def _entry(best: Best) -> tuple[_BestKey, tuple[object, ...]]:
    key = _BestKey(best.mode, best.period, best.starts_on, best.ranked_by)
    return key, (best.game_id, best.score, best.ended_at, best.listed, *(best.run or ()))


def _wrongly_summarised(keys: list[int]) -> list[int]:
    """It takes no lock, so it may also name a game that was played on meanwhile."""
    try:
        loaded = list(_with_records(keys))
    except RuleError:
        # A game whose cards cannot be read is past mending, but the rest of its batch is not.
        return [wrong for key in keys if len(keys) > 1 for wrong in _wrongly_summarised([key])]
    return [game.pk for game in loaded if any(_summary_faults(game))]


def _summarise_again(key: int) -> None:
    games = Game.objects.filter(pk=key)
    games.update(**Find.objects.filter(game=key).aggregate(fastest_find_ms=Min("find_ms")))
    Summary.objects.filter(pk=key).delete()
    summarise(games)


def rebuild(player_id: int) -> None:
    """Work out again all that derives from the player's games and the site's time zone."""
    moved = []
    for game in Game.objects.filter(player=player_id).only("occasion", "ended_at", "day"):
        if game.day != (day := occasion_of(game).day_of(game)):
            game.day = day
            moved.append(game)
    for games in paced_batches(moved):
        Game.objects.bulk_update(games, ["day"])
    keys = list(Game.objects.filter(player=player_id).values_list("pk", flat=True))
    for start in range(0, len(keys), GAMES_A_BATCH):
        for key in paced(_wrongly_summarised(keys[start : start + GAMES_A_BATCH])):
            with locked(player_id):
                _summarise_again(key)
    weeks = {(key.mode, days.monday_of(key.starts_on)) for key, _, _ in _wrong_bests(player_id)}
    for mode, monday in paced(weeks):
        with locked(player_id):
            refresh_weeks(player_id, mode, [monday])
