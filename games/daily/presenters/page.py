"""The page of one day's puzzle, face down, with the calendar of those that were solved."""

import calendar
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext

from accounts.models import User
from games import days
from games.daily.deals import DAILY, FIRST_DAY
from games.daily.selectors import Attempts, attempts_on, dailies_of, solved_days
from games.models import Game
from games.parts import Link, StartButton, play_button
from games.presenters import dates
from games.presenters.leaderboards import own_rank, present_rank
from games.selectors.leaderboards import ranks_after

from .result import Share, Status, present_share, present_status, puzzle_name, puzzle_url


class Day(NamedTuple):
    date: date
    url: str
    """Empty for a day whose puzzle is not out yet."""

    label: str
    state: str
    """`solved` on its day, solved `late`, or `open`."""


class Month(NamedTuple):
    name: str
    weekdays: list[str]
    weeks: list[list[Day | None]]
    has_solved_days: bool
    earlier: str
    later: str


def present_month(player: User | None, within: date) -> Month:
    first = within.replace(day=1)
    last = within.replace(day=calendar.monthrange(within.year, within.month)[1])
    solved = solved_days(player, first, last)
    return Month(
        name=dates.month(first),
        weekdays=[str(name) for name in WEEKDAYS_ABBR.values()],
        weeks=[
            [_day(day, in_time=solved.get(day)) if first <= day <= last else None for day in week]
            for week in calendar.Calendar().monthdatescalendar(first.year, first.month)
        ],
        has_solved_days=bool(solved),
        earlier=f"{first - days.DAY:%Y-%m}" if first > FIRST_DAY else "",
        later=f"{last + days.DAY:%Y-%m}" if last < days.today() else "",
    )


def _day(day: date, *, in_time: bool | None) -> Day:
    state, label = {
        True: ("solved", gettext("%(date)s, solved on the day")),
        False: ("late", gettext("%(date)s, solved later")),
        None: ("open", gettext("%(date)s, not solved")),
    }[in_time]
    url = puzzle_url(day) if day <= days.today() else ""
    return Day(day, url, label % {"date": dates.day(day)}, state)


@dataclass(frozen=True)
class DailyPage:
    day: date
    is_today: bool
    title: str
    summary: str
    terms: str
    running: Game | None
    left_running: Link | None
    """Another day's puzzle that is still open, such as one begun before midnight."""

    result: Game | None
    rank: Link | None
    share: Share | None
    start: StartButton
    status: Status
    month: Month
    leaderboard_url: str
    slots: range = range(DAILY.board_size)


def present_page(
    player: User | None, asked: date | None, month: date | None, site_url: str
) -> DailyPage:
    """With no date `asked`, Start names none, so on a page left overnight it opens the new day."""
    day = asked or days.today()
    is_today = day == days.today()
    attempts, status = attempts_on(player, day), present_status(player)
    result = attempts.result
    if result:
        start = play_button(DAILY, gettext("Play again as practice"), day)
    else:
        start = play_button(DAILY, gettext("Start"), asked)
    return DailyPage(
        day=day,
        is_today=is_today,
        title=puzzle_name(day),
        summary=gettext("Twelve cards hide six sets. How fast can you find them all?"),
        terms=_terms(player, attempts, is_today=is_today),
        running=attempts.running,
        left_running=_left_running(player, day),
        result=result,
        rank=_rank(result) if result else None,
        share=present_share(result, status.streak, site_url) if result else None,
        start=start,
        status=status,
        month=present_month(player, month or day),
        leaderboard_url=reverse("leaderboards", query={"mode": DAILY.key, "date": day.isoformat()}),
    )


def _left_running(player: User | None, day: date) -> Link | None:
    begun = dailies_of(player).filter(started_at__isnull=False, expires_at__gt=timezone.now())
    game = begun.exclude(daily_date=day).order_by("-started_at").first()
    if game is None or game.daily_date is None:
        return None
    label = gettext("Resume %(puzzle)s") % {"puzzle": puzzle_name(game.daily_date)}
    return Link(label, game.get_absolute_url())


def _rank(result: Game) -> Link | None:
    ranks = (present_rank(board, standing, result) for board, standing in ranks_after(result))
    return next((Link(own_rank(rank.number, rank.players), rank.url) for rank in ranks), None)


def _terms(player: User | None, attempts: Attempts, *, is_today: bool) -> str:
    if not is_today:
        return gettext("A past puzzle is practice. It fills your calendar, but mends no streak.")
    if attempts.running:
        return gettext("You have begun this puzzle.")
    if attempts.result:
        is_solved = attempts.result.is_finished
        return "" if is_solved else gettext("Solve it as practice today, and your streak grows.")
    if player is None or player.is_guest:
        return gettext(
            "You need no account. Guests get the same puzzle with other cards. They keep a "
            "streak, but are not ranked."
        )
    if player.is_pupil:
        return gettext("Your first try counts in your club. The clock starts when you do.")
    return gettext("You get one ranked attempt. The clock starts when you do.")
