from collections.abc import Iterator
from datetime import date, datetime

from django.utils.translation import gettext

from accounts.models import User
from games import days
from games.engine import Mode, get_mode
from games.errors import Refused
from games.models import DailyDeal, Game, GameQuerySet, Period
from games.occasions import Deal, Occasion

DAILY = get_mode("daily")
FIRST_DAY = date(2026, 1, 1)


def number_of(day: date) -> int:
    return (day - FIRST_DAY).days + 1


class Daily(Occasion):
    key = "daily"
    # Times compare only within one puzzle.
    periods = (Period.DAY,)

    def is_usual_for(self, mode: Mode) -> bool:
        return mode.is_daily

    def must_resume(self, running: Game) -> bool:
        """The day's ranked attempt cannot be had again."""
        return running.is_todays_daily and running.started_at is not None and not running.practice

    def check_date(self, mode: Mode, asked: date) -> None:
        if not FIRST_DAY <= asked <= days.today():
            message = gettext("There is a Daily for each day from %(first)s to today.")
            raise Refused(message % {"first": FIRST_DAY})

    def date_of_deal(self, mode: Mode, asked: date | None) -> date:
        if asked and asked > days.today():
            raise Refused(gettext("The Daily for %(date)s is not out yet.") % {"date": asked})
        return asked or days.today()

    def deal(self, game: Game) -> Deal:
        """Of a day's two first players, the unique constraint lets one draw its deal."""
        fresh = Deal.fresh(game.rules)
        stored, _ = DailyDeal.objects.get_or_create(
            mode=game.mode,
            date=self.date_of_deal(game.rules, game.daily_date),
            defaults={"deck": fresh.deck, "seed": fresh.seed},
        )
        return Deal(stored.deck, stored.seed)

    def counts_from_start(self, game: Game) -> bool:
        """A guest's first attempt counts for them alone, until `unrank_attempts` at sign-up."""
        return game.is_todays_daily and not own_attempts(game).exists()

    def counts_at_finish(self, game: Game, now: datetime) -> bool:
        return days.day_of(now) == game.daily_date

    def faults(self, game: Game) -> Iterator[str]:
        shared = DailyDeal.objects.filter(mode=game.mode, date__in=[game.daily_date])
        if not shared.filter(deck=game.deck, seed=game.seed).exists():
            yield f"it is not the deal that everyone had on {game.daily_date}"
        elif game.is_finished and not game.practice and game.day != game.daily_date:
            yield "it was not finished on its own day, but is not practice"

    def reason_to_keep(self, game: Game) -> str:
        if not game.is_todays_daily:
            return ""
        return gettext(
            "Deleting today's Daily would give its player another ranked attempt. "
            "Void it, or delete it tomorrow."
        )

    def hides_cards(self, game: Game, viewer: User | None) -> bool:
        """Until its day is over, a Daily shows only to its player, once an attempt has ended.

        A guest's ended attempt must not help the running, ranked one of the account that it joins.
        """
        if not game.is_todays_daily:
            return False
        if viewer is None or viewer.pk != game.player_id:
            return True
        attempts = own_attempts(game)
        has_ended_one = attempts.filter(ended_at__isnull=False).exists()
        return not has_ended_one or attempts.running().filter(practice=False).exists()

    def day_of(self, game: Game) -> date | None:
        """A new time zone does not move it: whether it was in time was settled when it ended."""
        return game.day

    def shows_board(self, period: Period, starts_on: date) -> bool:
        return True


def own_attempts(game: Game) -> GameQuerySet:
    """The games in which this game's player has turned up the same puzzle."""
    return Game.objects.filter(player=game.player_id, started_at__isnull=False).same_kind_as(game)
