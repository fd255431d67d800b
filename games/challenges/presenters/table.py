"""A challenge's table: one page of it, and where a game's player stands on it."""

from typing import NamedTuple

from django.core.paginator import Paginator
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from accounts.models import User
from config.common.names import named
from games.challenges.models import Challenge, Entry
from games.challenges.rivals import line_with
from games.challenges.selectors import Line, Place, Tier, lines, name_for, place_of, table_of
from games.models import Game
from games.parts import StartButton
from games.presenters import wording
from games.presenters.lists import Paging, present_paging

PAGE_SIZE = 50


def with_name(sentence: str, player: User | None, nickname: str, **words: object) -> SafeString:
    """Fill a translated sentence that has `%(name)s`, as HTML."""
    name = named("{name}", name=name_for(sentence, player, nickname))
    filling = {key: escape(word) for key, word in words.items()} | {"name": name}
    return SafeString(escape(sentence) % filling)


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
    if own and not any(row.is_own for row in rows) and (line := line_with(challenge, pk=own.pk)):
        place = place_of(line, entries)
        own_row = _row(place.number if place else 0, line, viewer, links)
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


class Standing(NamedTuple):
    heading: str
    remarks: list[str]
    url: str
    link_to_send: str
    """Given while nobody else has a result."""

    practise: StartButton | None
    template: str = "challenges/_standing.html"


def attempt_button(challenge: Challenge, label: str) -> StartButton:
    return StartButton(label, reverse("play_challenge", args=[challenge.uuid]))


def present_standing(challenge: Challenge, game: Game, site_url: str) -> Standing:
    entry = challenge.entries.filter(player=game.player_id).first()
    line = line_with(challenge, player=game.player_id)
    place = place_of(line, table_of(challenge))
    is_spent = entry is not None and entry.started_at is not None
    remarks = []
    if is_spent and entry and entry.game_id != game.pk:
        remarks.append(gettext("This game was practice. Only your first attempt counts."))
    if line is None:
        remarks.append(_why_absent(entry))
    elif line.tier is not Tier.UNAIDED:
        remarks.append(_remark(line.tier))
    is_alone = challenge.is_open and place is not None and place.players == 1
    label = gettext("Practise this deal") if is_spent else gettext("Play")
    return Standing(
        heading=place_heading(place),
        remarks=remarks,
        url=challenge.get_absolute_url(),
        link_to_send=site_url.rstrip("/") + challenge.get_absolute_url() if is_alone else "",
        practise=attempt_button(challenge, label) if challenge.is_open else None,
    )


def place_heading(place: Place | None) -> str:
    if place is None:
        return gettext("You are not ranked on the table")
    if place.players == 1:
        return gettext("Yours is the result to beat")
    return gettext("You are #%(number)s of %(players)s") % place._asdict()


def _why_absent(entry: Entry | None) -> str:
    if entry is None or entry.started_at is None:
        return gettext("You have not seen the cards, so you still have your first attempt.")
    if entry.is_removed:
        return gettext("The maker of this challenge removed your entry.")
    return gettext("An admin voided or deleted your first attempt.")


def _remark(tier: Tier) -> str:
    return {
        Tier.HELPED: gettext("Your entry is marked, since it had a hint or a pause."),
        Tier.HELD: gettext("Your entry is held until an admin has looked at it."),
        Tier.PLAYING: gettext("Your first attempt is still running."),
        Tier.UNFINISHED: gettext("Your entry shows as not finished."),
    }[tier]
