from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import days
from games.daily.occasion import FIRST_DAY
from games.engine import Mode
from games.models import Game
from games.presenters import dates
from games.presenters.occasions import OccasionPresenter, Panel, PlayButton
from games.selectors.leaderboards import Leaderboard

from .result import present_panel


class DatePicker(NamedTuple):
    mode: Mode
    day: date
    earlier: date | None
    later: date | None
    first: date
    last: date
    template: str = "daily/_board_picker.html"


class DailyPresenter(OccasionPresenter):
    occasion_name = _("Daily")
    practice_note = _(
        "This was a practice game, since only a first attempt, finished on its own day with no "
        "hint or pause, is ranked. It stays out of your bests and the leaderboards."
    )
    what_ranks = _(
        "Only a first attempt counts, finished on its own day with no hint or pause, and not "
        "voided."
    )
    not_ranked = _("Not ranked today")

    def label(self, game: Game) -> str:
        return _puzzle_date(game)

    def restart(self, game: Game) -> None:
        """A slip of the hand must not spend the day's attempt."""
        return

    def practice_warning(self, game: Game) -> str:
        if not game.is_todays_daily:
            return ""
        if game.player.is_guest:
            return gettext("The result that you share will say that it was practice.")
        return gettext("You get no other ranked attempt today.")

    def giving_up_warning(self, game: Game) -> str:
        if game.practice or not game.is_todays_daily:
            return super().giving_up_warning(game)
        return gettext("You will see the sets that are left, and you cannot be ranked today.")

    def title(self, game: Game) -> str:
        return gettext("Daily of %(date)s") % {"date": _puzzle_date(game)}

    def result_title(self, game: Game) -> str:
        return self.title(game)

    def play_again(self, game: Game) -> Panel:
        return PlayButton(game.rules, gettext("Play again as practice"), game.daily_date)

    def result_panel(self, game: Game, site_url: str) -> Panel:
        return present_panel(game, site_url)

    def secret_note(self, game: Game) -> str:
        return gettext(
            "This is today's Daily, so its cards and sets stay secret until the day is over."
        )

    def own_secret_note(self, game: Game) -> str:
        return gettext("Today's cards and sets stay secret until your attempt has ended.")

    def board_query(self, board: Leaderboard) -> dict[str, str]:
        return {"date": board.starts_on.isoformat()}

    def board_picker(self, board: Leaderboard) -> Panel:
        day, today = board.starts_on, days.today()
        earlier = day - days.DAY if day > FIRST_DAY else None
        later = day + days.DAY if day < today else None
        return DatePicker(board.mode, day, earlier, later, first=FIRST_DAY, last=today)

    def play_for_board(self, board: Leaderboard) -> Panel:
        if board.is_current:
            return super().play_for_board(board)
        return PlayButton(board.mode, gettext("Play it as practice"), board.starts_on)


def _puzzle_date(game: Game) -> str:
    return dates.day(game.daily_date) if game.daily_date else ""
