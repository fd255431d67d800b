"""For organisers: how everyone is getting on in the club's newest open round.

Two groups may play a round each, so whoever is busy in another open round is shown with that game.
"""

from typing import NamedTuple

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from games.clubs.models import Club, Round
from games.clubs.selectors.clubs import members_of
from games.clubs.selectors.rounds import (
    latest_replays,
    misses_since_last_find,
    open_rounds_of,
    round_table,
    running_attempts,
)
from games.models import Game
from games.parts import Link
from games.presenters.claim_words import words_for

from .projector import expected_players
from .rounds import Live, round_title

MINUTE_MS = 60_000
MANY_MISSES = 3
# With no find for this long, a game in an earlier round is taken to have been left.
LEFT_AFTER_MINUTES = 15


class Player(NamedTuple):
    name: str
    facts: list[str]


class Group(NamedTuple):
    key: str
    heading: str
    players: list[Player]


class Stuck(NamedTuple):
    round: Link | None
    groups: list[Group]
    template: str = "clubs/_stuck_groups.html"


def present_stuck(club: Club) -> Live:
    """templates/clubs/_stuck.html takes it as `stuck`. It shows nothing while no round is open."""
    panel = Stuck(None, [])
    if round_ := open_rounds_of(club).first():
        panel = Stuck(Link(round_title(round_), round_.get_absolute_url()), _groups(round_))
    return Live(reverse("club_stuck", args=[club.uuid]), panel)


def _groups(round_: Round) -> list[Group]:
    members = members_of(round_.club)
    lines = round_table(round_, members)
    games = {line.entry.player_id: line.game for line in lines}
    replays = latest_replays(round_)
    running = running_attempts(round_.club)
    misses = misses_since_last_find(running)
    elsewhere = _busy_elsewhere(running, round_)
    stuck = Group("stuck", gettext("May need help"), [])
    waiting = Group("waiting", gettext("Not started"), [])
    playing = Group("playing", gettext("Playing"), [])
    done = Group("done", gettext("Done"), [])
    for member in expected_players(members, lines):
        game, other = games.get(member.player_id), elsewhere.get(member.player_id)
        where = []
        replay = replays.get(member.player_id)
        # Whoever finished their first game stays done, unless they are stuck in a later one.
        if replay and (not _is_finished(game) or _troubles(replay, misses.get(replay.pk, 0))):
            game, where = replay, [gettext("another try")]
        if other and (game is None or other.created_at > game.created_at):
            game, where = other, [round_title(other.attempt.challenge.round)]
        if game is None:
            waiting.players.append(Player(member.name, []))
            continue
        troubles = _troubles(game, misses.get(game.pk, 0))
        group = stuck if troubles else playing if game.is_running else done
        group.players.append(Player(member.name, [*troubles, *_progress(game), *where]))
    return [stuck, waiting, playing, done]


def _is_finished(game: Game | None) -> bool:
    return game is not None and game.status == Game.Status.FINISHED


def _busy_elsewhere(running: QuerySet[Game], round_: Round) -> dict[int, Game]:
    """Each player's latest game in another round, by the player's key."""
    others = running.exclude(attempt__challenge=round_.challenge_id).order_by("created_at")
    return {
        game.player_id: game
        for game in others.select_related("attempt__challenge__round")
        if _minutes_without_a_find(game) < LEFT_AFTER_MINUTES
    }


def _minutes_without_a_find(game: Game) -> int:
    return (game.clock_at(timezone.now()) - game.last_find_ms) // MINUTE_MS


def _troubles(game: Game, misses: int) -> list[str]:
    if not game.is_running:
        return []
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
