"""For organisers: how everyone is getting on in the club's newest open round.

Two groups may play a round each, so whoever is busy in another open round is shown with that game.
"""

from functools import partial
from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from games.clubs.models import Club, Round
from games.clubs.selectors.clubs import PAGE_SIZE, by_name, members_among
from games.clubs.selectors.rounds import (
    expected_players,
    latest_replays,
    misses_since_last_find,
    moves_in,
    open_rounds_of,
    round_table,
    running_attempts,
    state_of,
)
from games.models import Game
from games.parts import Link
from games.presenters.claim_words import words_for

from .member_names import and_more
from .rounds import Live, round_title

MINUTE_MS = 60_000
MANY_MISSES = 3
# With no find for this long, a game in an earlier round is taken to have been left.
LEFT_AFTER_MINUTES = 15
# A player can become stuck by doing nothing, so the panel is drawn this often while a game runs.
REDRAWN_EVERY_S = 10
_CLOCK = ("started_at", "paused_at", "paused_ms", "last_move_ms", "last_find_ms")


class Player(NamedTuple):
    name: str
    facts: list[str]


class Group(NamedTuple):
    key: str
    heading: str
    size: int
    players: list[Player]
    more: str


class Stuck(NamedTuple):
    round: Link | None
    groups: list[Group]
    template: str = "clubs/_stuck_groups.html"


def present_stuck(club: Club) -> Live:
    """It shows nothing while no round is open."""
    url = reverse("club_stuck", args=[club.uuid])
    if (round_ := open_rounds_of(club).first()) is None:
        return Live(url, None, partial(Stuck, None, []))
    moves = moves_in(running_attempts(club))
    tick = timezone.now().timestamp() // REDRAWN_EVERY_S if moves["keys"] else None
    return Live(url, (round_.pk, state_of(round_), moves, tick), partial(_stuck, round_))


class _Followed(NamedTuple):
    """The game that shows best how a player is getting on, by its key, and which game that is."""

    game: int
    where: str = ""


def _stuck(round_: Round) -> Stuck:
    running = running_attempts(round_.club)
    misses = misses_since_last_find(running)
    games = {game.pk: game for game in running.only("player", *_CLOCK)}
    troubles = {key: _troubles(game, misses.get(key, 0)) for key, game in games.items()}
    followed = _followed(round_, games, troubles)
    headings = {
        "stuck": gettext("May need help"),
        "waiting": gettext("Not started"),
        "playing": gettext("Playing"),
        "done": gettext("Done"),
    }
    groups: dict[str, list[int]] = {key: [] for key in headings}
    for player in by_name(expected_players(round_)):
        if player not in followed:
            groups["waiting"].append(player)
        elif (game := followed[player].game) not in games:
            groups["done"].append(player)
        else:
            groups["stuck" if troubles[game] else "playing"].append(player)
    shown = [player for players in groups.values() for player in players[:PAGE_SIZE]]
    described = _described(round_.club, shown, followed, troubles)
    return Stuck(
        Link(round_title(round_), round_.get_absolute_url()),
        [
            Group(
                key=key,
                heading=headings[key],
                size=len(players),
                players=[described[one] for one in players if one in described],
                more=and_more(len(players) - PAGE_SIZE),
            )
            for key, players in groups.items()
        ],
    )


def _followed(
    round_: Round, running: dict[int, Game], troubles: dict[int, list[str]]
) -> dict[int, _Followed]:
    """By the player's key. Of two games, the later has the higher key."""
    firsts = round_table(round_).order_by().values_list("player", "game", "game__status")
    followed = {player: _Followed(game) for player, game, _ in firsts}
    finished = {player for player, _, status in firsts if status == Game.Status.FINISHED}
    again = gettext("another try")
    for player, replay in latest_replays(round_).items():
        # Whoever finished their first game stays done, unless they are stuck in a later one.
        if player not in finished or troubles.get(replay):
            followed[player] = _Followed(replay, again)
    titles = {one.challenge_id: round_title(one) for one in open_rounds_of(round_.club)}
    elsewhere = running_attempts(round_.club).exclude(attempt__challenge=round_.challenge_id)
    for key, challenge in elsewhere.values_list("pk", "attempt__challenge"):
        if (game := running.get(key)) and _minutes_without_a_find(game) < LEFT_AFTER_MINUTES:
            busy = _Followed(key, titles.get(challenge, ""))
            followed[game.player_id] = max(busy, followed.get(game.player_id, busy))
    return followed


def _described(
    club: Club, players: list[int], followed: dict[int, _Followed], troubles: dict[int, list[str]]
) -> dict[int, Player]:
    keys = [followed[player].game for player in players if player in followed]
    games = Game.objects.filter(pk__in=keys).only("player", "mode", "turn", "status", "paused_at")
    facts = {
        game.player_id: [
            *troubles.get(game.pk, ()),
            *_progress(game),
            followed[game.player_id].where,
        ]
        for game in games
    }
    return {
        player: Player(member.name, list(filter(None, facts.get(player, ()))))
        for player, member in members_among(club, players).items()
    }


def _minutes_without_a_find(game: Game) -> int:
    return (game.clock_at(timezone.now()) - game.last_find_ms) // MINUTE_MS


def _troubles(game: Game, misses: int) -> list[str]:
    troubles = []
    if minutes := _minutes_without_a_find(game):
        words = ngettext("no find for %(count)s minute", "no find for %(count)s minutes", minutes)
        troubles.append(words % {"count": minutes})
    if misses >= MANY_MISSES:
        words = ngettext("%(count)s miss in a row", "%(count)s misses in a row", misses)
        troubles.append(words % {"count": misses})
    return troubles


def _progress(game: Game) -> list[str]:
    facts = [words_for(game.rules).count(game.turn) % {"count": game.turn}]
    if game.paused_at:
        facts.append(gettext("paused"))
    if game.status == Game.Status.ABANDONED:
        facts.append(gettext("did not finish"))
    return facts
