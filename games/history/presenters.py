from dataclasses import dataclass

from django.core.paginator import Page
from django.utils import timezone
from django.utils.translation import gettext

from games.engine import Mode
from games.models import Game
from games.presenters import wording
from games.presenters.first_steps import FULL_MODE
from games.presenters.lists import GameRow, present_games
from games.presenters.paging import Paging, present_paging

from .selectors import Filters


@dataclass(frozen=True)
class History:
    page: Page[Game]
    paging: Paging
    rows: list[GameRow]
    filters: Filters
    is_narrowed: bool
    """Whether more than the mode keeps games off the list."""

    days_note: str
    sort: str
    by_result_label: str
    empty_note: str
    mode_to_play: Mode


def present_history(page: Page[Game], asked: int, filters: Filters, sort: str) -> History:
    if filters.mode:
        label = gettext("Best first")
        empty = gettext("No %(mode)s games yet. Each one that you play is kept here.") % {
            "mode": wording.mode_name(filters.mode)
        }
    elif filters.drills:
        label = gettext("Best first, by drill")
        empty = gettext("No drills yet. Each one that you do is kept here.")
    else:
        label = gettext("Best first, by mode")
        empty = gettext("No games yet. Each one that you play is kept here.")
    is_narrowed = bool(filters.days or filters.occasion or filters.run)
    # Translators: The zone is the site's time zone, such as "Europe/Berlin".
    days_note = gettext("A game counts for the day on which it ended, in %(zone)s time.")
    return History(
        page=page,
        paging=present_paging(page, asked),
        rows=present_games(page, "game"),
        filters=filters,
        is_narrowed=is_narrowed,
        days_note=days_note % {"zone": timezone.get_current_timezone_name()},
        sort=sort,
        by_result_label=label,
        empty_note=gettext("None of your games fits these filters.") if is_narrowed else empty,
        mode_to_play=filters.mode or FULL_MODE,
    )
