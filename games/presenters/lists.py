"""Long lists: the rows of a list of games, and the page numbers that `_paging.html` lays out."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.core.paginator import Page
from django.urls import reverse
from django.utils.translation import gettext

from games.models import Game
from games.occasions import occasion_of


class GameRow(NamedTuple):
    game: Game
    label: str
    url: str


def present_games(games: Iterable[Game], view_name: str) -> list[GameRow]:
    return [
        GameRow(game, occasion_of(game).names(game).label, reverse(view_name, args=[game.uuid]))
        for game in games
    ]


class Paging(NamedTuple):
    """The defaults are those of a list that fits one page."""

    current: int = 1
    previous: int | None = None
    next: int | None = None
    numbers: tuple[int | None, ...] = ()
    """None stands for the pages that are left out between two numbers."""

    past_the_end: str = ""
    """Says why the last page is shown, if a later one was asked for."""


def present_paging(page: Page[Any], asked: int) -> Paging:
    numbers = page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1)
    note = gettext("There is no page %(page)s, so this is the last one.") % {"page": asked}
    return Paging(
        current=page.number,
        previous=page.previous_page_number() if page.has_previous() else None,
        next=page.next_page_number() if page.has_next() else None,
        numbers=tuple(one if isinstance(one, int) else None for one in numbers),
        past_the_end=note if asked > page.number else "",
    )
