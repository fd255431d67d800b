"""What a Daily adds to its result."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext

from accounts import signups
from games.daily.deals import is_todays
from games.models import Game
from games.parts import Ending, Link

from .share import Share, present_share
from .status import Status, present_status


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
