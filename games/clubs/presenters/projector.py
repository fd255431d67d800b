"""A round for the whole room to watch."""

from typing import NamedTuple

from django.utils.translation import gettext, ngettext

from games.challenges.selectors import Line, Tier
from games.clubs.models import Membership, Round
from games.clubs.selectors.clubs import members_of
from games.clubs.selectors.rounds import latest_replays, round_table
from games.models import Game
from games.parts import Link

from .round_page import result_of
from .rounds import Live, round_title, round_url

# projector.css has a grid for each of these numbers of names. With more, the page scrolls.
GRIDS = (6, 12, 24, 40, 60)
LONGEST_LARGE_NAME = 10
FIRST_TICKS = 3


class Tile(NamedTuple):
    name: str
    is_done: bool
    rank: str = ""
    result: str = ""

    @property
    def is_long(self) -> bool:
        return len(self.name) > LONGEST_LARGE_NAME


class Wall(NamedTuple):
    tally: str
    note: str
    tiles: list[Tile]
    grid: int
    template: str = "clubs/_projector_wall.html"


class Projector(NamedTuple):
    title: str
    wall: Live
    switch: Link
    round_url: str


def present_projector(round_: Round, *, shows_times: bool) -> Projector:
    url = round_url("projector", round_)
    shown, hidden = f"{url}?times=shown", f"{url}?times=hidden"
    if shows_times:
        switch = Link(gettext("Hide times and order"), hidden)
    else:
        switch = Link(gettext("Show times and order"), shown)
    wall = Live(shown if shows_times else hidden, _wall(round_, shows_times), seconds=2)
    return Projector(round_title(round_), wall, switch, round_.get_absolute_url())


def expected_players(members: list[Membership], lines: list[Line]) -> list[Membership]:
    """Nobody waits for an organiser, who counts only once they play."""
    playing = {line.entry.player_id for line in lines}
    return [one for one in members if not one.is_organiser or one.player_id in playing]


def _wall(round_: Round, shows_times: bool) -> Wall:
    members = members_of(round_.club)
    lines = round_table(round_, members)
    players = expected_players(members, lines)
    done = _done(round_, lines)
    note = "" if round_.challenge.is_open else gettext("This round is closed.")
    if shows_times:
        tiles = _in_order(players, lines, done)
    else:
        # A single tick would tell the room who came first.
        is_early = round_.challenge.is_open and len(done) < min(FIRST_TICKS, len(players))
        tiles = [Tile(one.name, one.player_id in done and not is_early) for one in players]
        if is_early:
            note = gettext("The first few ticks appear together.")
    tally = ngettext("%(count)s of %(all)s is done", "%(count)s of %(all)s are done", len(done))
    return Wall(
        tally=tally % {"count": len(done), "all": len(players)},
        note=note,
        tiles=tiles,
        grid=next((size for size in GRIDS if len(tiles) <= size), GRIDS[-1]),
    )


def _done(round_: Round, lines: list[Line]) -> set[int]:
    """The players whose first game is over, less those who gave it up and are trying again."""
    over = {line.entry.player_id for line in lines if not line.game.is_running}
    gave_up = {line.entry.player_id for line in lines if line.game.status == Game.Status.ABANDONED}
    trying = {player for player, game in latest_replays(round_).items() if game.is_running}
    return over - (gave_up & trying)


def _in_order(players: list[Membership], lines: list[Line], done: set[int]) -> list[Tile]:
    begun = {line.entry.player_id for line in lines}
    tiles = [
        Tile(
            name=line.name,
            is_done=line.entry.player_id in done,
            rank=str(place) if line.has_result else "",
            result=_result(line),
        )
        for place, line in enumerate(lines, 1)
    ]
    return tiles + [Tile(one.name, is_done=False) for one in players if one.player_id not in begun]


def _result(line: Line) -> str:
    """A result with help is marked, or its place below slower ones would look like a mistake."""
    if line.tier is Tier.HELPED:
        return gettext("%(result)s with help") % {"result": result_of(line)}
    return result_of(line)
