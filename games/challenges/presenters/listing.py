"""A player's challenges: the whole list, and the news for the home page."""

from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import Count, Max
from django.utils.translation import gettext, ngettext

from accounts.models import User
from games.challenges import selectors
from games.challenges.models import Challenge, Entry
from games.challenges.rivals import new_rematches
from games.parts import Link
from games.presenters import wording
from games.presenters.lists import Paging, present_paging

from .comparison import rematch_link
from .page import title_of
from .table import with_name

PAGE_SIZE = 25
MOST_NEWS = 3


class Item(NamedTuple):
    challenge: Challenge
    title: str
    players: int
    own_result: str
    tags: list[str]


class Listing(NamedTuple):
    items: list[Item]
    paging: Paging


def present_listing(player: User | None, number: int) -> Listing:
    if player is None:
        return Listing([], Paging())
    page = Paginator(selectors.challenges_of(player), PAGE_SIZE).get_page(number)
    challenges = list(page)
    sizes = selectors.count_by_challenge(Entry.objects.on_table(), challenges)
    unseen = selectors.count_by_challenge(selectors.unseen_answers(player), challenges)
    own = player.entries.filter(challenge__in=challenges).select_related("game")
    results = {entry.challenge_id: _own_result(entry) for entry in own if entry.started_at}
    items = [
        Item(
            challenge=one,
            title=title_of(one, player),
            players=sizes.get(one.pk, 0),
            own_result=results.get(one.pk, gettext("Not played")),
            tags=_tags(one, unseen.get(one.pk, 0)),
        )
        for one in challenges
    ]
    return Listing(items, present_paging(page, number))


def _own_result(entry: Entry) -> str:
    if entry.game is None or entry.game.void or entry.is_removed:
        return gettext("Not on the table")
    return gettext("Held for review") if entry.game.held else wording.result(entry.game)


def _tags(challenge: Challenge, unseen: int) -> list[str]:
    new = ngettext("%(count)s new answer", "%(count)s new answers", unseen) % {"count": unseen}
    return ([new] if unseen else []) + ([] if challenge.is_open else [gettext("Closed")])


def present_news(player: User | None) -> list[Link]:
    return [*_to_carry_on(player), *_rematches(player), *_answered(player)] if player else []


def _to_carry_on(player: User) -> list[Link]:
    sentence = gettext("Carry on with your %(mode)s challenge.")
    return [
        Link(sentence % {"mode": wording.mode_name(game.rules)}, game.get_absolute_url())
        for game in selectors.running_first_attempts(player)[:MOST_NEWS]
    ]


def _rematches(player: User) -> list[Link]:
    own = gettext("Your rematch is ready to play.")
    return [
        Link(own, rematch.get_absolute_url()) if rematch.maker == player else rematch_link(rematch)
        for rematch in new_rematches(player)[:MOST_NEWS]
    ]


def _answered(player: User) -> list[Link]:
    """The player's challenges that were answered last, until they open each one."""
    by_challenge = selectors.unseen_answers(player).values_list("challenge")
    newest = by_challenge.annotate(latest=Max("pk"), count=Count("pk")).order_by("-latest")
    counts = {latest: count for _, latest, count in newest[:MOST_NEWS]}
    answers = Entry.objects.filter(pk__in=counts).select_related("challenge", "player")
    return [
        Link(_news(answer, counts[answer.pk] - 1), answer.challenge.get_absolute_url())
        for answer in answers.order_by("-pk")
    ]


def _news(answer: Entry, others: int) -> str:
    sentence = gettext("%(name)s answered your %(mode)s challenge.")
    if others:
        sentence = ngettext(
            "%(name)s and %(count)s other player answered your %(mode)s challenge.",
            "%(name)s and %(count)s other players answered your %(mode)s challenge.",
            others,
        )
    mode = wording.mode_name(answer.challenge.rules)
    return with_name(sentence, answer.player, answer.nickname, mode=mode, count=others)
