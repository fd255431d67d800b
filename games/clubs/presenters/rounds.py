"""A club's rounds: those that are open, how to start one, and the list of them all."""

from collections.abc import Callable
from datetime import date
from hashlib import sha256
from typing import NamedTuple

from django.core.paginator import Paginator
from django.urls import reverse
from django.utils.translation import get_language, gettext

from accounts.models import User
from games import days
from games.challenges.models import Entry
from games.clubs.models import Membership, Round
from games.clubs.selectors import rounds as selectors
from games.clubs.services.rounds import MOST_OPEN_ROUNDS
from games.parts import Link, Panel, StartButton
from games.presenters import dates, wording
from games.presenters.lists import Paging, present_paging
from games.presenters.messages import relaxed_rule

PAGE_SIZE = 25
# As many as one club can have open.
MOST_ON_HOME = MOST_OPEN_ROUNDS


class Live(NamedTuple):
    url: str
    state: object
    """Plain values that are cheap to read, and change whenever the panel would."""

    draw: Callable[[], Panel]
    """The template calls it, so a poll that finds no change never does."""

    seconds: int = 4

    @property
    def stamp(self) -> str:
        return sha256(repr((self.state, get_language())).encode()).hexdigest()[:16]


class OpenRound(NamedTuple):
    key: int
    club: str
    title: str
    rule: str
    facts: list[str]
    url: str
    play: StartButton | None
    own_game: Link | None


class OpenRounds(NamedTuple):
    rounds: list[OpenRound]
    if_none: str = ""
    has_more: bool = False
    template: str = "clubs/_open_rounds.html"


class Item(NamedTuple):
    link: Link
    started: str
    players: int
    is_open: bool


class Listing(NamedTuple):
    items: list[Item]
    url: str
    paging: Paging


def round_url(name: str, round_: Round) -> str:
    return reverse(name, args=[round_.club.uuid, round_.challenge.uuid])


def round_title(round_: Round) -> str:
    return round_.name or _kind(round_)


def due_day(round_: Round) -> date | None:
    """An open round closes at the midnight that ends this day."""
    closed_at = round_.challenge.closed_at
    return days.day_of(closed_at) - days.DAY if closed_at and round_.challenge.is_open else None


def round_facts(round_: Round) -> list[str]:
    """What its title leaves unsaid: its mode, and when it is due or else when it was started."""
    when: str = dates.moment(round_.challenge.created_at)
    if due := due_day(round_):
        when = gettext("Due %(day)s") % {"day": dates.day(due)}
    return [_kind(round_), when] if round_.name else [when]


def _kind(round_: Round) -> str:
    title = gettext("Relaxed %(mode)s round") if round_.is_relaxed else gettext("%(mode)s round")
    return title % {"mode": wording.mode_name(round_.challenge.rules)}


def round_rule(round_: Round) -> str:
    mode = round_.challenge.rules
    return relaxed_rule(mode) if round_.is_relaxed else wording.mode_rule(mode)


def round_button(round_: Round, label: str) -> StartButton:
    return StartButton(label, round_url("play_round", round_))


def present_home_rounds(player: User | None) -> Live | None:
    """Only a member of a club gets the panel, so that nobody else's Home polls."""
    if player is None or player.is_guest or not player.memberships.exists():
        return None
    return present_open_rounds(player.pk)


def present_open_rounds(player_id: int) -> Live:
    """The newest of them. The rest are on their clubs' pages."""
    rounds = list(selectors.open_rounds_for(player_id)[: MOST_ON_HOME + 1])
    panel = OpenRounds(
        _offers(player_id, rounds[:MOST_ON_HOME]), has_more=len(rounds) > MOST_ON_HOME
    )
    return Live(reverse("open_rounds"), panel, lambda: panel)


def present_club_rounds(viewer: Membership) -> Live:
    offers = _offers(viewer.player_id, list(selectors.open_rounds_of(viewer.club)))
    panel = OpenRounds(
        [offer._replace(club="") for offer in offers],
        if_none=gettext("No round is open. When one starts, it shows here and on Home."),
    )
    return Live(reverse("club_open_rounds", args=[viewer.club.uuid]), panel, lambda: panel)


def _offers(player_id: int, rounds: list[Round]) -> list[OpenRound]:
    attempts = selectors.first_attempts(player_id, rounds)
    return [present_offer(one, attempts.get(one.challenge_id)) for one in rounds]


def present_offer(round_: Round, first_attempt: Entry | None) -> OpenRound:
    own_game = None
    if game := first_attempt.game if first_attempt else None:
        label = gettext("Resume your game") if game.is_running else gettext("Your result")
        own_game = Link(label, game.get_absolute_url())
    can_play = round_.challenge.is_open and first_attempt is None
    return OpenRound(
        key=round_.pk,
        club=round_.club.name,
        title=round_title(round_),
        rule=round_rule(round_),
        facts=round_facts(round_),
        url=round_.get_absolute_url(),
        play=round_button(round_, gettext("Play the round")) if can_play else None,
        own_game=own_game,
    )


def present_listing(viewer: Membership, number: int) -> Listing:
    page = Paginator(selectors.rounds_of(viewer.club), PAGE_SIZE).get_page(number)
    rounds = list(page)
    sizes = selectors.count_players(viewer.club, rounds)
    items = [
        Item(
            link=Link(round_title(one), one.get_absolute_url()),
            started=dates.moment(one.challenge.created_at),
            players=sizes.get(one.challenge_id, 0),
            is_open=one.challenge.is_open,
        )
        for one in rounds
    ]
    return Listing(
        items, reverse("club_rounds", args=[viewer.club.uuid]), present_paging(page, number)
    )
