"""One member over time, for organisers.

Of a member with their own account, it has only what templates/clubs/join.html says the club sees.
"""

from collections import defaultdict
from datetime import date
from math import ceil
from statistics import median
from typing import NamedTuple

from django.core.paginator import Paginator
from django.urls import reverse
from django.utils.translation import gettext

from games import days
from games.clubs.models import Membership, Round
from games.clubs.selectors.clubs import PAGE_SIZE
from games.clubs.selectors.progress import finds_over_time, progress_of
from games.clubs.selectors.rounds import rounds_of
from games.engine import Mode
from games.models import Game
from games.parts import Link, Panel
from games.presenters import dates, wording
from games.presenters.add_ons import present_reports
from games.presenters.charts import FEW_POINTS, TIME_STEPS_MS, whole_seconds
from games.presenters.line_chart import LineChart, line_chart
from games.presenters.lists import GameRow, Paging, present_games, present_paging

from .progress import Row, present_row
from .rounds import round_title

GAMES_A_PAGE = 20


class RoundRow(NamedTuple):
    round: Link
    started: str
    result: str
    review_url: str


class PupilsGames(NamedTuple):
    reports: list[Panel]
    rows: list[GameRow]
    paging: Paging


class MemberPage(NamedTuple):
    figures: Row
    has_played: bool
    pace: LineChart | None
    rounds: list[RoundRow]
    games: PupilsGames | None


def present_member(member: Membership, number: int) -> MemberPage:
    (progress,) = progress_of([member])
    return MemberPage(
        figures=present_row(progress),
        has_played=progress.games > 0,
        pace=_pace(member, progress.mode) if progress.mode else None,
        rounds=_rounds(member),
        games=_games(member, number) if member.is_pupil else None,
    )


def _pace(member: Membership, mode: Mode) -> LineChart | None:
    """A pupil's is by a few games at a time. Another's is by week, and so tells of no one game."""
    games = finds_over_time(member, mode)
    size, ends = ceil(len(games) / FEW_POINTS), {}
    stretches: dict[int | date, list[int]] = defaultdict(list)
    for index, (dealt_at, times) in enumerate(games):
        day = days.day_of(dealt_at)
        if member.is_pupil:
            key: int | date = index // size
        else:
            key = day = min(days.monday_of(day) + 6 * days.DAY, days.today())
        stretches[key] += times
        ends[key] = dates.day(day)
    if len(ends) < 2:
        return None
    series = {gettext("Typical find"): [median(times) for times in stretches.values()]}
    return line_chart(list(ends.values()), series, TIME_STEPS_MS, wording.seconds, whole_seconds)


def _rounds(member: Membership) -> list[RoundRow]:
    """The latest, less those that were over before they came."""
    rounds = rounds_of(member.club)[:PAGE_SIZE]
    entries = member.player.entries.on_table().select_related("game")
    played = entries.filter(challenge__in=[one.challenge_id for one in rounds])
    games = {entry.challenge_id: entry.game for entry in played}
    return [
        _round_row(one, games.get(one.challenge_id), member)
        for one in rounds
        if one.challenge_id in games or not one.challenge.is_over_by(member.joined_at)
    ]


def _round_row(round_: Round, game: Game | None, member: Membership) -> RoundRow:
    """The result is no more than the round's table shows."""
    if game is None:
        result = gettext("Not played")
    elif game.is_running:
        result = gettext("Playing")
    elif round_.is_relaxed:
        result = gettext("Played")
    else:
        result = gettext("Held for review") if game.held else wording.result(game)
    url = reverse("review", args=[game.uuid]) if game and game.ended_at and member.is_pupil else ""
    link = Link(round_title(round_), round_.get_absolute_url())
    return RoundRow(link, dates.day(days.day_of(round_.challenge.created_at)), result, url)


def _games(pupil: Membership, number: int) -> PupilsGames:
    ended = pupil.player.games.filter(started_at__isnull=False, ended_at__isnull=False)
    games = ended.defer("deck", "script").select_related("drill").order_by("-created_at", "-pk")
    page = Paginator(games, GAMES_A_PAGE).get_page(number)
    return PupilsGames(
        present_reports(pupil.player), present_games(page, "review"), present_paging(page, number)
    )
