"""For organisers: how everyone is getting on in the club's newest open round."""

from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from games.clubs.models import Club, Round
from games.clubs.selectors.members import members_of
from games.clubs.selectors.rounds import misses_since_last_find, open_rounds_of, round_table
from games.models import Game
from games.presenters.claim_words import words_for
from games.presenters.occasions import Link

from .live import Live
from .projector import expected_players
from .rounds import round_title

MINUTE_MS = 60_000
MANY_MISSES = 3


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
    misses = misses_since_last_find(round_)
    stuck = Group("stuck", gettext("May need help"), [])
    waiting = Group("waiting", gettext("Not started"), [])
    playing = Group("playing", gettext("Playing"), [])
    done = Group("done", gettext("Done"), [])
    for member in expected_players(members, lines):
        if (game := games.get(member.player_id)) is None:
            waiting.players.append(Player(member.name, []))
            continue
        troubles = _troubles(game, misses.get(game.pk, 0))
        group = stuck if troubles else playing if game.is_running else done
        group.players.append(Player(member.name, [*troubles, *_progress(game)]))
    return [stuck, waiting, playing, done]


def _troubles(game: Game, misses: int) -> list[str]:
    if not game.is_running:
        return []
    troubles = []
    if minutes := (game.clock_at(timezone.now()) - game.last_find_ms) // MINUTE_MS:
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
