"""One page of a challenge's table."""

from typing import NamedTuple

from django.core.paginator import Paginator
from django.urls import reverse
from django.utils.translation import gettext

from accounts.models import User
from games.challenges.models import Challenge, Entry
from games.challenges.selectors import Line, Tier, lines, place_of, table_of
from games.presenters import wording
from games.presenters.paging import Paging, present_paging

PAGE_SIZE = 50


class Row(NamedTuple):
    entry_id: int
    rank: str
    name: str
    result: str
    tags: list[str]
    review_url: str
    comparison_url: str
    is_own: bool


class EntryTable(NamedTuple):
    rows: list[Row]
    own_row: Row | None
    """The viewer's, if it is on another page."""

    size: int
    paging: Paging


def present_table(
    challenge: Challenge, viewer: User | None, own: Entry | None, number: int, *, links: bool
) -> EntryTable:
    """A page past the end gives the last one, since entries can be removed."""
    entries = table_of(challenge)
    paginator = Paginator(entries, PAGE_SIZE)
    page = paginator.get_page(number)
    first = (page.number - 1) * PAGE_SIZE
    shown = enumerate(lines(entries[first : first + PAGE_SIZE]), first + 1)
    rows = [_row(place, line, viewer, links) for place, line in shown]
    own_row = None
    if own and not any(row.is_own for row in rows) and (place := place_of(own, entries)):
        own_lines = lines(entries.filter(pk=own.pk))
        own_row = next((_row(place, line, viewer, links) for line in own_lines), None)
    return EntryTable(
        rows=rows,
        own_row=own_row,
        size=paginator.count,
        paging=present_paging(page, number),
    )


def _row(place: int, line: Line, viewer: User | None, links: bool) -> Row:
    is_own = line.entry.player == viewer
    tags = [gettext("You")] if is_own else []
    if line.entry.player.is_simulated:
        tags.append(gettext("Simulated"))
    if line.entry.had_help:
        tags.append(gettext("Hint or pause"))
    can_review = links and line.has_result and (is_own or line.shows_finds)
    return Row(
        entry_id=line.entry.pk,
        rank=str(place) if line.has_result else wording.NOTHING,
        name=line.name,
        result=gettext("Held for review") if line.tier is Tier.HELD else wording.result(line.game),
        tags=tags,
        review_url=reverse("review", args=[line.game.uuid]) if can_review else "",
        comparison_url=_comparison_url(line) if can_review and not is_own else "",
        is_own=is_own,
    )


def _comparison_url(line: Line) -> str:
    return reverse("challenge_comparison", args=[line.entry.challenge.uuid, line.entry.pk])
