"""How hard a game's boards were for its player, on its result and its review."""

from collections.abc import Sequence
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext

from games.engine import Cards
from games.models import Game
from games.presenters import wording
from games.training.coach.diagnosis import Luck
from games.training.selectors.evidence import COACHED_MODES, GameLuck, luck_in

_MOST_SLOW_FINDS = 5
# Boards that are closer to usual than this are called usual.
_LEAST_PERCENT = 5


class SlowFind(NamedTuple):
    cards: Cards
    label: str
    url: str
    times: str


class LuckPanel(NamedTuple):
    verdict: str
    slow_heading: str = ""
    slow: Sequence[SlowFind] = ()
    note: str = ""
    template: str = "training/_luck.html"


def present_luck(game: Game) -> LuckPanel | None:
    if game.mode not in COACHED_MODES or game.void or not game.turn:
        return None
    mode = {"mode": wording.mode_name(game.rules)}
    if (found := luck_in(game)) is None:
        too_few = gettext("After a few more games of %(mode)s, you can see how lucky this one was.")
        return LuckPanel(too_few % mode)
    slow = _slow_finds(game, found)
    note = gettext(
        "“Usual” comes from your other games of %(mode)s around that time. "
        "Luck never changes a result or a rank."
    )
    return LuckPanel(
        verdict=_verdict(game, found.luck),
        slow_heading=gettext("Slow for their board")
        if slow
        else gettext("No find was slow for its board."),
        slow=slow,
        note=note % mode,
    )


def _verdict(game: Game, luck: Luck) -> str:
    percent, is_harder = round(abs(luck.extra_share) * 100), luck.extra_share > 0
    seconds = round(abs(luck.extra_ms) / 1000)
    if percent < _LEAST_PERCENT:
        return gettext("These boards were about as hard as usual for you.")
    # A game against a time limit takes as long whatever its boards.
    if game.rules.time_limit_ms or not seconds:
        harder = gettext("These boards were %(percent)s%% harder than usual for you.")
        easier = gettext("These boards were %(percent)s%% easier than usual for you.")
    else:
        harder = gettext(
            "These boards were %(percent)s%% harder than usual for you, which adds about %(time)s."
        )
        easier = gettext(
            "These boards were %(percent)s%% easier than usual for you, which saves about %(time)s."
        )
    time = (gettext("%(seconds)s s") % {"seconds": seconds}).replace(" ", "\N{NO-BREAK SPACE}")
    return (harder if is_harder else easier) % {"percent": percent, "time": time}


def _slow_finds(game: Game, found: GameLuck) -> list[SlowFind]:
    """Those that lost the most time, in the order of play."""
    took_ms, usual_ms = found.searches.ms, found.luck.usual_ms
    worst = sorted(found.luck.slow, key=lambda turn: usual_ms[turn] - took_ms[turn])
    times = gettext("%(took)s, usually %(usual)s")
    return [
        SlowFind(
            cards=find.cards,
            label=gettext("Board %(number)s") % {"number": find.turn + 1},
            url=reverse("review", args=[game.uuid], query={"turn": find.turn}),
            times=times
            % {
                "took": wording.seconds(find.find_ms),
                "usual": wording.seconds(usual_ms[find.turn]),
            },
        )
        for find in game.finds.filter(turn__in=worst[:_MOST_SLOW_FINDS]).order_by("turn")
    ]
