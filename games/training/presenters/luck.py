"""How hard a game's boards were for its player, where that is worth a line on its result."""

from typing import NamedTuple

from django.utils.translation import gettext

from games.models import Game
from games.presenters.charts import whole_seconds
from games.training.coach.diagnosis import Luck
from games.training.selectors.evidence import COACHED_MODES, luck_in

# Boards that are closer to usual than this are too common to speak of.
_NOTABLE_SHARE = 0.15


class LuckLine(NamedTuple):
    verdict: str
    template: str = "training/_luck.html"


def present_luck(game: Game) -> LuckLine | None:
    if game.mode not in COACHED_MODES or game.void or not (game.is_finished and game.turn):
        return None
    luck = luck_in(game)
    if luck is None or abs(luck.extra_share) < _NOTABLE_SHARE:
        return None
    return LuckLine(_verdict(game, luck))


def _verdict(game: Game, luck: Luck) -> str:
    percent, is_harder = round(abs(luck.extra_share) * 100), luck.extra_share > 0
    seconds = round(abs(luck.extra_ms) / 1000)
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
    time = whole_seconds(abs(luck.extra_ms))
    return (harder if is_harder else easier) % {"percent": percent, "time": time}
