"""A player's profile: their level, bests, recent form and activity."""

from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

import numpy as np
from django.utils.translation import gettext, ngettext

from accounts.models import User
from games import days
from games.engine import Mode
from games.models import RankedBy
from games.models.best import GAMES_IN_A_RUN
from games.occasions import usual_occasion
from games.parts import StartButton, play_button
from games.selectors.averages import average_of, series_of
from games.selectors.leaderboards import (
    ProfileRow,
    finished_by_day,
    most_played_mode,
    profile_rows,
    recent_results,
)
from games.selectors.levels import level_among

from . import charts, wording
from .leaderboards import Rank, present_rank
from .levels import LevelCard, present_level
from .lists import GameRow, present_games

RECENT_ON_A_PROFILE = 10
RESULTS_OF_FORM = 20


class ProfileBest(NamedTuple):
    figure: str
    game: UUID | None
    """An average has none."""

    rank: Rank | None
    not_ranked: str


class ModeBests(NamedTuple):
    mode: Mode
    single: ProfileBest
    average: ProfileBest | None


class Form(NamedTuple):
    """In the mode that the player has played most."""

    mode: Mode
    level: LevelCard | None
    average: str
    """The current average of 5, if there is one."""

    line: str
    caption: str
    play: StartButton


@dataclass(frozen=True)
class Profile:
    form: Form | None
    bests: list[ModeBests]
    calendar: charts.Calendar | None
    activity: str
    games: list[GameRow]

    @property
    def has_averages(self) -> bool:
        return any(one.average for one in self.bests)


def present_profile(player: User) -> Profile:
    mode = most_played_mode(player)
    since = days.today() - 7 * charts.CALENDAR_WEEKS * days.DAY
    calendar = charts.calendar(finished_by_day(player, since), mode) if mode else None
    return Profile(
        form=_form(player, mode) if mode else None,
        bests=_bests(player),
        calendar=calendar if calendar and calendar.cells else None,
        activity=_activity(calendar) if calendar else "",
        games=present_games(recent_results(player, RECENT_ON_A_PROFILE), "review"),
    )


def _form(player: User, mode: Mode) -> Form:
    results = series_of(player.games.filter(mode=mode.key), mode).results
    level = level_among(results, mode)
    average = average_of(GAMES_IN_A_RUN, results, GAMES_IN_A_RUN, mode).current
    latest: list[int] = results[~np.isnan(results)][:RESULTS_OF_FORM][::-1].astype(int).tolist()
    caption = gettext("The latest results, from %(first)s to %(last)s.")
    ends = {"first": latest[0], "last": latest[-1]} if latest else {"first": 0, "last": 0}
    return Form(
        mode=mode,
        level=present_level(level, mode) if level else None,
        average="" if average is None else wording.figure(average, mode),
        line=charts.sparkline(latest) if len(latest) > 1 else "",
        caption=caption % {end: wording.figure(result, mode) for end, result in ends.items()},
        play=play_button(mode),
    )


def _bests(player: User) -> list[ModeBests]:
    rows = {(row.board.mode, row.board.ranked_by): _best(row) for row in profile_rows(player)}
    return [
        ModeBests(mode, best, rows.get((mode, RankedBy.AVERAGE)))
        for (mode, ranked_by), best in rows.items()
        if ranked_by == RankedBy.SINGLE
    ]


def _best(row: ProfileRow) -> ProfileBest:
    board, best, standing = row
    return ProfileBest(
        figure=wording.figure(best.result, board.mode),
        game=None if best.run else best.game.uuid,
        rank=present_rank(board, standing, best.game) if standing else None,
        not_ranked=str(usual_occasion(board.mode).not_ranked),
    )


def _activity(calendar: charts.Calendar) -> str:
    games = sum(cell.games for cell in calendar.cells)
    sentence = ngettext(
        "%(count)s game finished in the last %(weeks)s weeks.",
        "%(count)s games finished in the last %(weeks)s weeks.",
        games,
    )
    return sentence % {"count": games, "weeks": calendar.weeks}
