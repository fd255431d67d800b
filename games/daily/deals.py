"""Which puzzle each day has, and the cards in which a member and a guest get it."""

from datetime import date

from games import days
from games.engine import deal, disguised, get_mode, seeded
from games.models import Game
from games.occasions import Deal

from .models import DailyDeal

DAILY = get_mode("daily")
FIRST_DAY = date(2026, 1, 1)
# The ranked board is drawn with turn 0 of the day's seed, so this turn says nothing about it.
_DISGUISE_TURN = 1


def number_of(day: date) -> int:
    return (day - FIRST_DAY).days + 1


def is_todays(game: Game) -> bool:
    return game.daily_date is not None and game.daily_date >= days.today()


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
