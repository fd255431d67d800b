from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext

from accounts.models import User
from games import days
from games.daily.occasion import FIRST_DAY
from games.daily.presenters import Status, present_status
from games.daily.selectors import daily_status
from games.engine import MODES, Cards, Mode
from games.models import Game
from games.presenters.faces import EXAMPLE_SET
from games.selectors.bests import personal_bests

from .selectors import resumable_games


class DailyOffer(NamedTuple):
    attempt: Game | None
    status: Status
    first_day: date
    yesterday: date


class Offer(NamedTuple):
    mode: Mode
    best: Game | None
    no_best_note: str
    running: Game | None
    is_suggested: bool
    daily: DailyOffer | None


@dataclass(frozen=True)
class Home:
    offers: list[Offer]
    example: Cards = EXAMPLE_SET

    @property
    def usual(self) -> Offer:
        return self.offers[0]


def present_home(player: User | None) -> Home:
    bests = personal_bests(player) if player else {}
    running = resumable_games(player) if player else {}
    is_member = player is not None and not player.is_guest
    return Home(
        [
            Offer(
                mode=mode,
                best=bests.get(mode.key),
                no_best_note=gettext("Needs an account")
                if mode.is_daily and not is_member
                else gettext("No best yet"),
                running=running.get(mode.key),
                is_suggested=mode.for_beginners and not bests,
                daily=_daily_offer(player, mode) if mode.is_daily else None,
            )
            for mode in MODES.values()
        ]
    )


def _daily_offer(player: User | None, mode: Mode) -> DailyOffer:
    status = daily_status(player, mode)
    return DailyOffer(status.attempt, present_status(status), FIRST_DAY, days.today() - days.DAY)
