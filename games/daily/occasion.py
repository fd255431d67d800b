from collections.abc import Iterator
from datetime import date, datetime
from typing import NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games import days
from games.engine import Mode
from games.errors import Refused
from games.models import Game, GameQuerySet, Period
from games.occasions import Deal, Occasion
from games.parts import Ending, InPlay, Names, Panel, play_button
from games.presenters import dates

from .deals import DAILY, FIRST_DAY, guests_deal, is_todays, ranked_deal
from .models import DailyDeal
from .presenters.result import with_daily_panel
from .selectors import days_solved_in_time, own_attempts


class DatePicker(NamedTuple):
    mode: Mode
    day: date
    earlier: date | None
    later: date | None
    first: date
    last: date
    template: str = "daily/_board_picker.html"


class Daily(Occasion):
    key = "daily"
    modes = (DAILY.key,)
    # Times compare only within one puzzle.
    periods = (Period.DAY,)
    # Admins are ranked too, and the secret ends at midnight.
    admins_can_look = False

    name = _("Daily")
    practice_note = _(
        "This was a practice game, since only a first attempt, finished on its own day with no "
        "hint or pause, is ranked. It stays out of your bests and the leaderboards."
    )
    what_ranks = _(
        "Only a first attempt counts, finished on its own day with no hint or pause, and not "
        "voided."
    )
    not_ranked = _("Not ranked today")

    def date_of_deal(self, asked: date | None) -> date:
        if asked and not FIRST_DAY <= asked <= days.today():
            message = gettext("There is a Daily for each day from %(first)s to today.")
            raise Refused(message % {"first": FIRST_DAY})
        return asked or days.today()

    def deal(self, game: Game) -> Deal:
        """Anyone can be a guest, so a guest must not see the cards that can still be ranked."""
        ranked = ranked_deal(game)
        return guests_deal(ranked) if game.player.is_guest and is_todays(game) else ranked

    def counts(self, game: Game, now: datetime) -> bool:
        """A guest's first attempt counts for them alone, until `unrank_attempts` at sign-up."""
        if game.started_at is None:
            return is_todays(game) and not own_attempts(game).exists()
        return days.day_of(now) == game.daily_date

    def is_irreplaceable(self, game: Game) -> bool:
        return is_todays(game) and game.started_at is not None and not game.practice

    def day_of(self, game: Game) -> date | None:
        """A new time zone does not move it: whether it was in time was settled when it ended."""
        return game.day

    def streak_days(self, games: GameQuerySet) -> list[date]:
        return days_solved_in_time(games)

    def reason_to_keep(self, game: Game) -> str:
        if not is_todays(game):
            return ""
        return gettext(
            "Deleting today's Daily would give its player another ranked attempt. "
            "Void it, or delete it tomorrow."
        )

    def secret(self, game: Game, viewer: User | None) -> str:
        """Until its day is over, a Daily shows only to its player, once an attempt has ended.

        A guest's ended attempt must not help the running, ranked one of the account that it joins.
        """
        if not is_todays(game):
            return ""
        if viewer is None or viewer.pk != game.player_id:
            return gettext(
                "This is today's Daily, so its cards and sets stay secret until the day is over."
            )
        attempts = own_attempts(game)
        has_ended_one = attempts.filter(ended_at__isnull=False).exists()
        if has_ended_one and not attempts.running().filter(practice=False).exists():
            return ""
        return gettext("Today's cards and sets stay secret until your attempt has ended.")

    def names(self, game: Game) -> Names:
        day = dates.day(game.daily_date) if game.daily_date else ""
        return Names(str(self.name), gettext("Daily of %(date)s") % {"date": day}, label=day)

    def in_play(self, game: Game) -> InPlay:
        """It has no Restart, since a slip of the hand must not spend the day's attempt."""
        if game.practice or not is_todays(game):
            return InPlay(restart=None)
        if game.player.is_guest:
            loss = gettext("The result that you share will say that it was practice.")
        else:
            loss = gettext("You get no other ranked attempt today.")
        giving_up = gettext("You will see the sets that are left, and you cannot be ranked today.")
        return InPlay(restart=None, practice_warning=loss, giving_up_warning=giving_up)

    def ending(self, game: Game, site_url: str) -> Ending:
        again = play_button(game.rules, gettext("Play again as practice"), game.daily_date)
        usual = super().ending(game, site_url)
        ending = usual._replace(play_again=again, title=self.names(game).title)
        return with_daily_panel(ending, game, site_url)

    def board_query(self, period: Period, starts_on: date) -> dict[str, str]:
        return {"date": starts_on.isoformat()}

    def board_picker(self, mode: Mode, starts_on: date) -> Panel:
        today = days.today()
        earlier = starts_on - days.DAY if starts_on > FIRST_DAY else None
        later = starts_on + days.DAY if starts_on < today else None
        return DatePicker(mode, starts_on, earlier, later, first=FIRST_DAY, last=today)


def daily_faults(games: list[Game]) -> Iterator[tuple[Game, str]]:
    """For `verify_games`."""
    dailies = [game for game in games if game.occasion == Daily.key]
    stored = DailyDeal.objects.filter(date__in=[game.daily_date for game in dailies])
    deals: dict[object, Deal] = {(one.mode, one.date): Deal(one.deck, one.seed) for one in stored}
    for game in dailies:
        ranked = deals.get((game.mode, game.daily_date))
        if ranked is None or not _was_dealt_from(game, ranked):
            yield game, f"it is not the deal that everyone had on {game.daily_date}"
        elif game.is_finished and not game.practice and game.day != game.daily_date:
            yield game, "it was not finished on its own day, but is not practice"


def _was_dealt_from(game: Game, ranked: Deal) -> bool:
    """A game in disguise is a guest's, or else practice since its guest joined an account."""
    dealt = Deal(game.deck, game.seed)
    if dealt == ranked:
        return True
    return dealt == guests_deal(ranked) and (game.practice or game.player.is_guest)
