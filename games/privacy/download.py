"""Everything that is held about one player, as a JSON document that is written piece by piece.

Only the columns named here leave the site, so a new one stays in until someone has thought about
it. None is a secret of the account, a deck or its seed, or about another player.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Expression, Model, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from accounts.models import PREFERENCE_FIELDS, User
from games.challenges.models import Attempt, Challenge, Entry
from games.clubs.models import Membership, SignInCard
from games.engine import code_of
from games.models import Best, Board, Find, Game, Hint, Miss
from games.occasions import occasion_of
from games.selectors.exports import batches_of
from games.training.models import Drill, SlowBoard

Row = dict[str, Any]

# In the document, a column such as `club__name` is called `club`, and `uuid` is called `id`.
COLUMNS: Mapping[type[Model], tuple[str, ...]] = {
    User: (
        *("username", "email", "kind", "date_joined", "last_login", "is_private", "is_active"),
        *("is_staff", "is_superuser", "club_language", "browser_language", "plays_relaxed"),
    ),
    EmailAddress: ("email", "verified", "primary"),
    Game: (
        *("uuid", "mode", "occasion", "rules_version", "daily_date", "status", "practice"),
        *("practice_after_claim", "held", "clock_went_back", "void", "created_at", "started_at"),
        *("paused_at", "expires_at", "ended_at", "day", "turn", "miss_count", "paused_ms"),
        *("last_move_ms", "last_find_ms", "fastest_find_ms", "deadline_ms", "time_ms", "score"),
    ),
    Board: ("turn", "cards", "sets"),
    Find: ("turn", "cards", "at_ms", "find_ms"),
    Miss: ("turn", "cards", "at_ms"),
    Hint: ("turn", "card", "at_ms"),
    Best: ("mode", "period", "starts_on", "ranked_by", "game__uuid", "score", "ended_at", "listed"),
    Drill: ("game__uuid", "feature", "named_gap", "board_size", "emphasis", "retried"),
    SlowBoard: (
        *("id", "game__uuid", "turn", "took_ms", "usual_ms", "due_on", "solves", "quick_solves"),
    ),
    Challenge: ("uuid", "mode", "nickname", "source__uuid", "created_at", "closed_at"),
    Entry: ("challenge__uuid", "game__uuid", "nickname", "started_at", "had_help", "is_removed"),
    Attempt: ("challenge__uuid", "game__uuid"),
    Membership: ("club__name", "is_organiser", "pupil_name", "joined_at"),
    SignInCard: ("issued_at",),
}

# Each list's model, and the way from a row to its player.
_LISTS: Mapping[str, tuple[type[Model], str]] = {
    "email_addresses": (EmailAddress, "user"),
    "memberships": (Membership, "player"),
    "sign_in_cards": (SignInCard, "membership__player"),
    "challenges": (Challenge, "maker"),
    "entries": (Entry, "player"),
    "attempts": (Attempt, "game__player"),
    "bests": (Best, "player"),
    "drills": (Drill, "game__player"),
    "retry_queue": (SlowBoard, "player"),
}
_MOVES: Mapping[str, type[Model]] = {
    "boards": Board,
    "finds": Find,
    "misses": Miss,
    "hints": Hint,
}
_GAMES_A_CHUNK = 50


def document(player: User, this_browser: Row) -> Iterator[str]:
    """Only a few games are in memory at a time, since they are nearly all of it."""
    parts = {
        "site": settings.TERCET_SITE_NAME,
        "made_at": timezone.now(),
        "account": _account(player),
        "settings": {name: getattr(player, name) for name in PREFERENCE_FIELDS},
        "this_browser": this_browser,
        **{name: _rows(_own(player, *where)) for name, where in _LISTS.items()},
        "rulings": _rulings(player),
    }
    yield "{\n" + "".join(f'"{name}": {_json(part)},\n' for name, part in parts.items())
    yield '"games": ['
    separator = "\n"
    for keys in batches_of(player.games.all(), _GAMES_A_CHUNK):
        if games := _games(player, keys):
            yield separator + ",\n".join(map(_json, games))
            separator = ",\n"
    yield "\n]}\n"


def _json(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)


def _name(column: str) -> str:
    return "id" if column == "uuid" else column.partition("__")[0]


def _own(player: User, model: type[Model], way: str) -> QuerySet[Any]:
    return model._default_manager.filter(**{way: player.pk})


def _rows(records: QuerySet[Any], *more: str) -> list[Row]:
    columns = (*COLUMNS[records.model], *more)
    names = [_name(column) for column in columns]
    values = records.order_by("pk").values_list(*map(_as_stored, columns))
    return [dict(zip(names, row, strict=True)) for row in values]


def _as_stored(column: str) -> str | Expression:
    """Cards are stored as their codes, so they need not be parsed only to be written again."""
    return Cast(column, TextField()) if column in {"cards", "sets"} else column


def _fields(record: Model) -> Row:
    return {_name(column): getattr(record, column) for column in COLUMNS[type(record)]}


def _account(player: User) -> Row:
    return _fields(player) | {
        "groups": list(player.groups.values_list("name", flat=True)),
        "permissions": list(player.user_permissions.values_list("codename", flat=True)),
    }


def _games(player: User, keys: list[int]) -> list[Row]:
    games = player.games.filter(pk__in=keys).defer("deck", "script").order_by("created_at", "pk")
    shown = [game.pk for game in games if _may_show_cards(game, player)]
    moves = {name: _by_game(model, shown) for name, model in _MOVES.items()}
    return [
        _fields(game)
        | {name: rows[game.pk] if game.pk in shown else None for name, rows in moves.items()}
        for game in games
    ]


def _may_show_cards(game: Game, player: User) -> bool:
    """Only those that the player could see in the game's review."""
    is_over = game.started_at is not None and not game.is_running
    return is_over and not occasion_of(game).secret(game, player)


def _by_game(model: type[Model], games: list[int]) -> Mapping[int, list[Row]]:
    rows = defaultdict(list)
    for row in _rows(model._default_manager.filter(game__in=games), "game"):
        if row.get("card") is not None:
            row["card"] = code_of(row["card"])
        rows[row.pop("game")].append(row)
    return rows


def _rulings(player: User) -> list[Row]:
    """What admins did to the player or to anything of theirs, without saying which admin."""
    subjects: list[tuple[type[Model], str]] = [(User, "pk"), (Game, "player"), *_LISTS.values()]
    rulings: list[LogEntry] = []
    for model, way in subjects:
        keys = _own(player, model, way).values(key=Cast("pk", TextField()))
        kind = ContentType.objects.get_for_model(model)
        rulings += LogEntry.objects.filter(content_type=kind, object_id__in=keys)
    return [
        {
            "at": entry.action_time,
            "about": entry.object_repr,
            "ruling": entry.get_change_message(),
        }
        for entry in sorted(rulings, key=lambda entry: entry.pk)
    ]
