"""Cards, misses and times in words. Colour words come from the viewer's palette."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.formats import get_format, number_format
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.palettes import Palette
from games.engine import (
    MODES,
    BrokenChain,
    Cards,
    Clash,
    ClashingThirds,
    Fault,
    Feature,
    Mode,
    NoPairing,
    differing_features,
    values_of,
)
from games.models import Game
from games.occasions import occasion_of, penalty_ms

from .card_words import all_the_same, clash
from .card_words import card_name as card_name
from .card_words import feature_name as feature_name
from .card_words import value_names as value_names
from .claim_words import words_for

NOTHING = "\N{EN DASH}"

# By the number of cards that were taken.
_BROKEN_ULTRA_CHAIN = {
    0: _("take exactly two cards from the previous ultra, and you took none"),
    1: _("take exactly two cards from the previous ultra, and you took one"),
    3: _("take exactly two cards from the previous ultra, and you took three"),
    4: _("take exactly two cards from the previous ultra, and you took four"),
}
_CLASHING_THIRDS = {
    Feature.NUMBER: _("two of your pairs need the same number, and one needs another"),
    Feature.SHAPE: _("two of your pairs need the same shape, and one needs another"),
    Feature.SHADING: _("two of your pairs need the same shading, and one needs another"),
    Feature.COLOUR: _("two of your pairs need the same colour, and one needs another"),
}


def mode_name(mode: Mode) -> str:
    return gettext(mode.name)


def mode_rule(mode: Mode) -> str:
    return gettext(mode.rule)


def practice_tag(game: Game) -> str:
    """It marks a game that does not count, unless no game of its mode ever does."""
    return str(occasion_of(game).practice_tag) if game.practice and game.mode in MODES else ""


def _fault(fault: Fault, palette: Palette) -> str:
    match fault:
        case Clash():
            return clash(fault, palette)
        case ClashingThirds(features=features):
            return str(_CLASHING_THIRDS[features[0]])
        case BrokenChain(wanted=2, used=used):
            return str(_BROKEN_ULTRA_CHAIN[used])
        case BrokenChain(used=0):
            return gettext("take exactly one card from the previous set, and you took none")
        case BrokenChain(used=2):
            return gettext("take exactly one card from the previous set, and you took two")
        case BrokenChain():
            return gettext("take exactly one card from the previous set, and you took three")
        case NoPairing(thirds=thirds):
            first, second = (card_name(card, palette) for card in thirds)
            # Translators: Each is a card's name, in the nominative.
            reason = gettext("at best, one pair needs %(first)s; the other, %(second)s")
            return reason % {"first": first, "second": second}


def explain(faults: Iterable[Fault], palette: Palette) -> str:
    """Why a claim is a miss: "two are striped and one is open"."""
    return "; ".join(_fault(fault, palette) for fault in faults)


class Reason(NamedTuple):
    """How one feature goes in a set."""

    feature: str
    verdict: str


def why_a_set(cards: Cards, palette: Palette) -> list[Reason]:
    differing, values = differing_features(cards), values_of(cards[0])
    return [
        Reason(
            feature_name(feature),
            gettext("all different")
            if feature in differing
            else all_the_same(feature, value, palette),
        )
        for feature, value in zip(Feature, values, strict=True)
    ]


def clock(ms: float) -> str:
    """Whole seconds: 1:05."""
    minutes, seconds = divmod(int(ms) // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def duration(ms: float | None) -> str:
    """Hundredths, cut off as a stopwatch does: 1:05.27."""
    if ms is None:
        return NOTHING
    return f"{clock(ms)}{get_format('DECIMAL_SEPARATOR')}{int(ms) % 1000 // 10:02}"


def seconds(ms: float | None) -> str:
    """Such as 3.20 s. From a minute on, it is written as a result is: 2:05.93."""
    if ms is None or ms >= 60_000:
        return duration(ms)
    number = number_format(f"{int(ms) // 1000}.{int(ms) % 1000 // 10:02}")
    return (gettext("%(seconds)s s") % {"seconds": number}).replace(" ", "\N{NO-BREAK SPACE}")


def figure(value: float | None, mode: Mode) -> str:
    """A result, or an average of results, in the mode's own unit."""
    if value is not None and mode.ranks_by_finds:
        count = round(value, 1)
        # A fraction takes the plural.
        words = words_for(mode).count(int(count) if count == int(count) else 2)
        return words % {"count": number_format(f"{count:g}")}
    return duration(value)


def result(game: Game) -> str:
    if game.time_ms is None:
        return gettext("In progress") if game.is_running else gettext("Did not finish")
    return figure(game.rules.measure(game.turn, game.time_ms), game.rules)


def summary(game: Game) -> str:
    """The finds, the misses and the pace, in one line. A relaxed game tells only its finds."""
    parts = [words_for(game.rules).count(game.turn) % {"count": game.turn}]
    if occasion_of(game).is_relaxed:
        return parts[0]
    if game.miss_count:
        misses = ngettext(
            "%(count)s miss (cost %(seconds)s s)",
            "%(count)s misses (cost %(seconds)s s)",
            game.miss_count,
        )
        cost_s = penalty_ms(game, game.miss_count) // 1000
        parts.append(misses % {"count": game.miss_count, "seconds": cost_s})
    elif game.rules.counts_misses:
        parts.append(gettext("no misses"))
    if game.turn:
        parts.append(gettext("%(time)s a find") % {"time": seconds(game.mean_find_ms)})
    return " · ".join(parts)
