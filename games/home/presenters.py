from dataclasses import dataclass
from typing import NamedTuple

from accounts.models import User
from games import days
from games.daily.presenters.status import Status, present_status, puzzle_name
from games.daily.selectors import attempts_on
from games.engine import MODES, Cards, Mode
from games.models import Game
from games.presenters.faces import EXAMPLE_SET
from games.selectors.bests import personal_bests

from .selectors import resumable_games


class DailyOffer(NamedTuple):
    attempt: Game | None
    status: Status
    name: str


class Offer(NamedTuple):
    mode: Mode
    best: Game | None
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
    return Home(
        [
            Offer(
                mode=mode,
                best=bests.get(mode.key),
                running=running.get(mode.key),
                is_suggested=mode.for_beginners and not bests,
                daily=_daily_offer(player) if mode.is_daily else None,
            )
            for mode in MODES.values()
        ]
    )


def _daily_offer(player: User | None) -> DailyOffer:
    today = days.today()
    return DailyOffer(attempts_on(player, today).result, present_status(player), puzzle_name(today))
