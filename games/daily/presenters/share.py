"""A solved Daily as its player passes it on. Nothing in it depends on a card."""

from typing import NamedTuple
from urllib.parse import urljoin

from django.urls import reverse
from django.utils.translation import gettext, ngettext

from games import days
from games.daily.deals import number_of
from games.daily.selectors import MOST_RIVALS_COUNTED, is_first_try, rivals_of
from games.models import Game
from games.presenters import wording
from games.selectors.results import timed_finds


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
        title = gettext("Tercet Daily #%(number)s")
    else:
        title = gettext("Tercet Daily #%(number)s (practice)")
    result = ngettext("%(time)s, %(count)s miss", "%(time)s, %(count)s misses", game.miss_count)
    lines = [
        title % {"number": number_of(game.daily_date)},
        result % {"time": wording.result(game), "count": game.miss_count},
        "".join(square.pace.emoji for square in squares),
    ]
    if streak:
        days_in_a_row = ngettext("Streak: %(count)s day", "Streak: %(count)s days", streak)
        lines.append(days_in_a_row % {"count": streak})
    lines.append(urljoin(site_url, reverse("daily_page")))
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
