"""Cards, misses and times in words. Colour words come from the viewer's palette."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import NamedTuple

from django.utils import timezone
from django.utils.formats import date_format, number_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext, gettext_noop, ngettext

from accounts.palettes import Palette
from games.engine import (
    BrokenChain,
    Card,
    Cards,
    Clash,
    Fault,
    Feature,
    Mode,
    NoPairing,
    differing_features,
    values_of,
)
from games.models import Game

from .claim_words import words_for

NOTHING = "\N{EN DASH}"

_FEATURES = (
    gettext_noop("number"),
    gettext_noop("shape"),
    gettext_noop("shading"),
    gettext_noop("colour"),
)
_VALUES = {
    Feature.NUMBER: (gettext_noop("one"), gettext_noop("two"), gettext_noop("three")),
    Feature.SHAPE: (gettext_noop("oval"), gettext_noop("diamond"), gettext_noop("squiggle")),
    Feature.SHADING: (gettext_noop("solid"), gettext_noop("striped"), gettext_noop("open")),
}
_SHAPES_PLURAL = (gettext_noop("ovals"), gettext_noop("diamonds"), gettext_noop("squiggles"))


def mode_name(mode: Mode) -> str:
    return gettext(mode.name)


def mode_rule(mode: Mode) -> str:
    return gettext(mode.rule)


def play_label(mode: Mode) -> str:
    return gettext("Play %(mode)s") % {"mode": mode_name(mode)}


def feature_name(feature: Feature) -> str:
    return gettext(_FEATURES[feature])


def value_names(feature: Feature, palette: Palette) -> tuple[str, ...]:
    """The words for the feature's three values."""
    return palette.names if feature is Feature.COLOUR else tuple(map(gettext, _VALUES[feature]))


def card_name(card: Card, palette: Palette) -> str:
    values = values_of(card)
    count = values[Feature.NUMBER] + 1
    by_shape = (
        ngettext(
            "%(number)s %(shading)s %(colour)s oval",
            "%(number)s %(shading)s %(colour)s ovals",
            count,
        ),
        ngettext(
            "%(number)s %(shading)s %(colour)s diamond",
            "%(number)s %(shading)s %(colour)s diamonds",
            count,
        ),
        ngettext(
            "%(number)s %(shading)s %(colour)s squiggle",
            "%(number)s %(shading)s %(colour)s squiggles",
            count,
        ),
    )
    words = {f.name.lower(): value_names(f, palette)[values[f]] for f in Feature}
    return by_shape[values[Feature.SHAPE]] % words


def _clash(clash: Clash, palette: Palette) -> str:
    names = value_names(clash.feature, palette)
    if clash.feature is Feature.NUMBER:
        reason = ngettext(
            "two have %(shared)s symbol and one has %(odd)s",
            "two have %(shared)s symbols and one has %(odd)s",
            clash.shared + 1,
        )
    elif clash.feature is Feature.SHAPE:
        names = tuple(map(gettext, _SHAPES_PLURAL))
        reason = gettext("two have %(shared)s and one has %(odd)s")
    else:
        reason = gettext("two are %(shared)s and one is %(odd)s")
    return reason % {"shared": names[clash.shared], "odd": names[clash.odd]}


def _fault(fault: Fault, palette: Palette) -> str:
    match fault:
        case Clash():
            return _clash(fault, palette)
        case BrokenChain(used=0):
            return gettext("take exactly one card from the previous set, and you took none")
        case BrokenChain(used=used):
            reason = gettext("take exactly one card from the previous set, and you took %(number)s")
            return reason % {"number": value_names(Feature.NUMBER, palette)[used - 1]}
        case NoPairing(thirds=thirds):
            first, second = (card_name(card, palette) for card in thirds)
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
            gettext("all different") if feature in differing else _all(feature, value, palette),
        )
        for feature, value in zip(Feature, values, strict=True)
    ]


def _all(feature: Feature, value: int, palette: Palette) -> str:
    name = value_names(feature, palette)[value]
    if feature is Feature.NUMBER:
        return gettext("all have %(number)s") % {"number": name}
    if feature is Feature.SHAPE:
        return gettext("all %(shapes)s") % {"shapes": gettext(_SHAPES_PLURAL[value])}
    return gettext("all %(shading_or_colour)s") % {"shading_or_colour": name}


def clock(ms: float) -> str:
    """Whole seconds: 1:05."""
    minutes, seconds = divmod(int(ms) // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def duration(ms: float | None) -> str:
    """Hundredths, cut off as a stopwatch does: 1:05.27."""
    return NOTHING if ms is None else f"{clock(ms)}.{int(ms) % 1000 // 10:02}"


def seconds(ms: float | None) -> str:
    if ms is None:
        return NOTHING
    number = number_format(f"{int(ms) // 1000}.{int(ms) % 1000 // 10:02}")
    return (gettext("%(seconds)s s") % {"seconds": number}).replace(" ", "\N{NO-BREAK SPACE}")


def day(value: date) -> str:
    return date_format(value, "j M Y")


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
    if game.is_relaxed:
        return parts[0]
    if game.miss_count:
        misses = ngettext(
            "%(count)s miss (cost %(seconds)s s)",
            "%(count)s misses (cost %(seconds)s s)",
            game.miss_count,
        )
        parts.append(misses % {"count": game.miss_count, "seconds": game.penalty_ms // 1000})
    else:
        parts.append(gettext("no misses"))
    if game.turn:
        parts.append(gettext("%(time)s a find") % {"time": seconds(game.mean_find_ms)})
    return " · ".join(parts)


def moment(value: datetime) -> SafeString:
    """A time in the site's time zone, which site.js rewrites in the viewer's."""
    text = date_format(timezone.localtime(value), "j M Y, H:i T")
    return format_html('<time datetime="{}" data-local>{}</time>', value.isoformat(), text)
