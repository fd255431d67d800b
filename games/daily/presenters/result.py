"""A Daily's result: the streak, the wait for the next one, and the text that its player passes on.

Nothing in that text depends on a card.
"""

from datetime import date
from typing import NamedTuple
from urllib.parse import urljoin

from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext

from accounts import signups
from accounts.models import User
from games import days
from games.daily.deals import is_todays, number_of
from games.daily.selectors import (
    MOST_RIVALS_COUNTED,
    dailies_of,
    days_solved_in_time,
    is_first_try,
    rivals_of,
)
from games.models import Game
from games.parts import Ending, Link
from games.presenters import wording
from games.selectors.results import timed_finds


class Status(NamedTuple):
    streak: int
    seconds_to_next: int
    time_to_next: str


def puzzle_name(day: date) -> str:
    return gettext("Daily #%(number)s") % {"number": number_of(day)}


def puzzle_url(day: date) -> str:
    return reverse("daily_page", args=[] if day == days.today() else [day.isoformat()])


def present_status(player: User | None) -> Status:
    seconds = days.seconds_to_midnight()
    hours, minutes = divmod(-(-seconds // 60), 60)
    wait = gettext("%(hours)s h %(minutes)s min") if hours else gettext("%(minutes)s min")
    streak = days.streak(days_solved_in_time(dailies_of(player)))
    return Status(streak, seconds, wait % {"hours": hours, "minutes": minutes})


class Pace(NamedTuple):
    name: str
    emoji: str
    under_ms: float


# The limits are the same for everyone, so that two friends' squares compare.
PACES = (
    Pace("quick", "\N{LARGE GREEN SQUARE}", 10_000),
    Pace("steady", "\N{LARGE YELLOW SQUARE}", 30_000),
    Pace("slow", "\N{LARGE ORANGE SQUARE}", 60_000),
    Pace("stuck", "\N{LARGE RED SQUARE}", float("inf")),
)


class Square(NamedTuple):
    pace: Pace
    time: str


class Share(NamedTuple):
    squares: list[Square]
    text: str
    is_first_try: bool
    standing: str


def present_share(game: Game, streak: int, site_url: str) -> Share | None:
    if not game.is_finished or game.void or game.daily_date is None:
        return None
    squares = [_square(find_ms) for _, find_ms in timed_finds(game)]
    is_first = is_first_try(game)
    if is_first:
        title = gettext("%(site)s Daily #%(number)s")
    else:
        title = gettext("%(site)s Daily #%(number)s (practice)")
    result = ngettext("%(time)s, %(count)s miss", "%(time)s, %(count)s misses", game.miss_count)
    lines = [
        title % {"site": settings.TERCET_SITE_NAME, "number": number_of(game.daily_date)},
        result % {"time": wording.result(game), "count": game.miss_count},
        "".join(square.pace.emoji for square in squares),
    ]
    if streak:
        days_in_a_row = ngettext("Streak: %(count)s day", "Streak: %(count)s days", streak)
        lines.append(days_in_a_row % {"count": streak})
    lines.append(urljoin(site_url, puzzle_url(game.daily_date)))
    is_compared = is_first and not game.held and game.daily_date == days.today()
    return Share(squares, "\n".join(lines), is_first, _standing(game) if is_compared else "")


def _square(find_ms: int) -> Square:
    pace = next(pace for pace in PACES if find_ms < pace.under_ms)
    minutes, seconds = divmod(find_ms // 1000, 60)
    return Square(pace, f"{minutes}:{seconds:02}")


def _standing(game: Game) -> str:
    slower, not_slower = rivals_of(game, days.today())
    others = slower + not_slower
    if not others:
        return gettext("Nobody else has a ranked time yet today.")
    if not not_slower:
        return gettext("That is the fastest time so far today!")
    if MOST_RIVALS_COUNTED in {slower, not_slower}:
        sentence = ngettext(
            "Faster than at least %(slower)s player today.",
            "Faster than at least %(slower)s players today.",
            slower,
        )
    elif slower:
        sentence = ngettext(
            "Faster than %(slower)s of %(others)s other player today.",
            "Faster than %(slower)s of %(others)s other players today.",
            others,
        )
    else:
        sentence = ngettext(
            "Behind %(others)s other player so far today.",
            "Behind %(others)s other players so far today.",
            others,
        )
    return sentence % {"slower": slower, "others": others}


class DailyPanel(NamedTuple):
    share: Share | None
    status: Status
    onward: Link
    template: str = "daily/_result.html"


def with_daily_panel(ending: Ending, game: Game, site_url: str) -> Ending:
    """A solved Daily leads with what its player can share."""
    status = present_status(game.player)
    label = gettext("Your calendar") if is_todays(game) else gettext("Today's Daily")
    share = present_share(game, status.streak, site_url)
    return ending._replace(
        panel=DailyPanel(share, status, Link(label, reverse("daily_page"))),
        lead_template="daily/_result_lead.html" if share else "",
        lead_shows_finds=share is not None,
        note=_note(game, share) if share else "",
    )


def _note(game: Game, share: Share) -> str:
    if not share.is_first_try:
        return ""
    if game.practice:
        return gettext("You began this Daily as a guest, so it counts for your streak, not a rank.")
    if not game.player.is_guest:
        return ""
    if not signups.are_open():
        return gettext("Guests are not ranked.")
    return format_html(
        gettext(
            'Guests are not ranked. <a href="{url}">Sign up</a> to be ranked from your next '
            "Daily. Your streak comes with you."
        ),
        url=reverse("account_signup", query={"next": game.get_absolute_url()}),
    )
