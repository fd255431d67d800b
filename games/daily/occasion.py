from collections.abc import Iterator
from datetime import date, datetime

from django.utils.translation import gettext

from accounts.models import User
from games import days
from games.engine import Mode, deal, disguised, get_mode, seeded
from games.errors import Refused
from games.models import DailyDeal, Game, GameQuerySet, Period
from games.occasions import Deal, Occasion

DAILY = get_mode("daily")
FIRST_DAY = date(2026, 1, 1)
# The ranked board is drawn with turn 0 of the day's seed, so this turn says nothing about it.
_DISGUISE_TURN = 1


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
        """Anyone can be a guest, so a guest must not see the cards that can still be ranked."""
        ranked = ranked_deal(game)
        return guests_deal(ranked) if game.player.is_guest and game.is_todays_daily else ranked

    def counts_from_start(self, game: Game) -> bool:
        """A guest's first attempt counts for them alone, until `unrank_attempts` at sign-up."""
        return game.is_todays_daily and not own_attempts(game).exists()

    def counts_at_finish(self, game: Game, now: datetime) -> bool:
        return days.day_of(now) == game.daily_date

    def faults(self, game: Game) -> Iterator[str]:
        stored = DailyDeal.objects.filter(mode=game.mode, date__in=[game.daily_date]).first()
        if stored is None or not _was_dealt_from(game, Deal(stored.deck, stored.seed)):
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


def ranked_deal(game: Game) -> Deal:
    """Of a day's two first players, the unique constraint lets one draw its deal."""
    fresh = Deal.fresh(game.rules)
    stored, _ = DailyDeal.objects.get_or_create(
        mode=game.mode,
        date=game.daily_date or days.today(),
        defaults={"deck": fresh.deck, "seed": fresh.seed},
    )
    return Deal(stored.deck, stored.seed)


def guests_deal(ranked: Deal) -> Deal:
    """The day's puzzle in a disguise that follows from its secret seed.

    Every guest gets the same one. Were each disguise new, a few dozen private windows would show
    every card but the ranked board's twelve.
    """
    board = deal(ranked.deck, DAILY.key, seed=ranked.seed).cards
    return Deal(disguised(board, seeded(ranked.seed, _DISGUISE_TURN)), seed=0)


def _was_dealt_from(game: Game, ranked: Deal) -> bool:
    """A game in disguise is a guest's, or else practice since its guest joined an account."""
    dealt = Deal(game.deck, game.seed)
    if dealt == ranked:
        return True
    return dealt == guests_deal(ranked) and (game.practice or game.player.is_guest)


def own_attempts(game: Game) -> GameQuerySet:
    """The games in which this game's player has turned up the same puzzle."""
    return Game.objects.filter(player=game.player_id, started_at__isnull=False).same_kind_as(game)
