"""A round for the whole room to watch."""

from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext, ngettext

from games.challenges.selectors import Line, Tier
from games.clubs.models import Round
from games.clubs.selectors.clubs import by_name, members_among
from games.clubs.selectors.rounds import (
    expected_players,
    has_entry,
    member_lines,
    round_table,
    state_of,
    trying_again,
)
from games.parts import Link

from .round_page import result_of
from .rounds import Live, round_title, round_url

# projector.css has a grid for each of these numbers of names. The largest is the most it shows.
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
    more: str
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
    trying = list(trying_again(round_).order_by("player").values_list("player", flat=True))
    draw = partial(_wall, round_, trying, shows_times)
    wall = Live(shown if shows_times else hidden, (state_of(round_), trying), draw, seconds=2)
    return Projector(round_title(round_), wall, switch, round_.get_absolute_url())


def _wall(round_: Round, trying: list[int], shows_times: bool) -> Wall:
    """A player is done once their first game is over, unless they gave it up and are `trying`."""
    done = round_table(round_).filter(game__ended_at__isnull=False).exclude(player__in=trying)
    count, players = done.count(), expected_players(round_).count()
    note = "" if round_.challenge.is_open else gettext("This round is closed.")
    if shows_times:
        tiles = _in_order(round_, trying)
    else:
        shown = members_among(round_.club, by_name(expected_players(round_))[: GRIDS[-1]])
        ticked = set(done.filter(player__in=shown).values_list("player", flat=True))
        # A single tick would tell the room who came first.
        if round_.challenge.is_open and count < min(FIRST_TICKS, players):
            ticked, note = set(), gettext("The first few ticks appear together.")
        tiles = [Tile(member.name, player in ticked) for player, member in shown.items()]
    tally = ngettext("%(count)s of %(all)s is done", "%(count)s of %(all)s are done", count)
    return Wall(
        tally=tally % {"count": count, "all": players},
        note=note,
        tiles=tiles,
        grid=next(size for size in GRIDS if len(tiles) <= size),
        more=_first_only(len(tiles)) if players > len(tiles) else "",
    )


def _first_only(count: int) -> str:
    words = ngettext(
        "Only the first %(count)s is shown.", "Only the first %(count)s are shown.", count
    )
    return words % {"count": count}


def _in_order(round_: Round, trying: list[int]) -> list[Tile]:
    tiles = [
        Tile(
            name=line.name,
            is_done=not line.game.is_running and line.entry.player_id not in trying,
            rank=str(place) if line.has_result else "",
            result=_result(line),
        )
        for place, line in enumerate(member_lines(round_table(round_)[: GRIDS[-1]]), 1)
    ]
    if room := GRIDS[-1] - len(tiles):
        waiting = by_name(expected_players(round_).exclude(has_entry(round_)))[:room]
        members = members_among(round_.club, waiting).values()
        tiles += [Tile(member.name, is_done=False) for member in members]
    return tiles


def _result(line: Line) -> str:
    """A result with help is marked, or its place below slower ones would look like a mistake."""
    if line.tier is Tier.HELPED:
        return gettext("%(result)s with help") % {"result": result_of(line)}
    return result_of(line)
