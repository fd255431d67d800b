"""What a Daily adds to its result."""

from dataclasses import dataclass
from typing import NamedTuple

from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext

from accounts import signups
from games.models import Game
from games.presenters.occasions import Link, Panel
from games.presenters.result import LeadPanel

from .share import Share, present_share
from .status import Status, present_status


class StoppedPanel(NamedTuple):
    status: Status
    onward: Link
    template: str = "daily/_result.html"


@dataclass(frozen=True)
class SolvedPanel(LeadPanel):
    share: Share
    status: Status
    onward: Link
    template: str = "daily/_result.html"


def present_panel(game: Game, site_url: str) -> Panel:
    status = present_status(game.player)
    label = gettext("Your calendar") if game.is_todays_daily else gettext("Today's Daily")
    onward = Link(label, reverse("daily_page"))
    if share := present_share(game, status.streak, site_url):
        return SolvedPanel("daily/_result_lead.html", _note(game, share), share, status, onward)
    return StoppedPanel(status, onward)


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
