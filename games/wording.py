"""Cards, misses and times in words. Colour words come from the viewer's palette."""

from accounts.palettes import Palette
from games.engine import BrokenChain, Card, Clash, Fault, Feature, Mode, NoPairing, values_of

NUMBERS = ("one", "two", "three")
SHAPES = ("oval", "diamond", "squiggle")
SHADINGS = ("solid", "striped", "open")


def card_name(card: Card, palette: Palette) -> str:
    number, shape, shading, colour = values_of(card)
    plural = "s" if number else ""
    return f"{NUMBERS[number]} {SHADINGS[shading]} {palette.words[colour]} {SHAPES[shape]}{plural}"


def _clash(clash: Clash, palette: Palette) -> str:
    shared, odd = clash.shared, clash.odd
    if clash.feature is Feature.NUMBER:
        symbols = "symbols" if shared else "symbol"
        return f"two have {NUMBERS[shared]} {symbols} and one has {NUMBERS[odd]}"
    if clash.feature is Feature.SHAPE:
        return f"two have {SHAPES[shared]}s and one has {SHAPES[odd]}s"
    words = SHADINGS if clash.feature is Feature.SHADING else palette.words
    return f"two are {words[shared]} and one is {words[odd]}"


def _fault(fault: Fault, palette: Palette) -> str:
    match fault:
        case Clash():
            return _clash(fault, palette)
        case BrokenChain(used=used):
            count = ("none", *NUMBERS)[used]
            return f"take exactly one card from the previous set, and you took {count}"
        case NoPairing(thirds=thirds):
            first, second = (card_name(card, palette) for card in thirds)
            return f"at best, one pair needs {first}; the other, {second}"


def explain(faults: tuple[Fault, ...], palette: Palette) -> str:
    """Why a claim is a miss: "two are striped and one is open"."""
    return "; ".join(_fault(fault, palette) for fault in faults)


def a_claim(mode: Mode) -> str:
    """The noun with its article: a set, an ultra."""
    noun = mode.pattern.noun
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


def clock(ms: float) -> str:
    """Whole seconds: 1:05."""
    minutes, seconds = divmod(int(ms) // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def duration(ms: float) -> str:
    """Hundredths, cut off as a stopwatch does: 1:05.27."""
    return f"{clock(ms)}.{int(ms) % 1000 // 10:02}"


def seconds(ms: float) -> str:
    return f"{int(ms) // 1000}.{int(ms) % 1000 // 10:02}\N{NO-BREAK SPACE}s"


def figure(value: float, mode: Mode) -> str:
    """A result, or an average of results, in the mode's own unit."""
    if mode.ranks_by_finds:
        count = round(value, 1)
        return f"{count:g} {mode.pattern.noun}{'' if count == 1 else 's'}"
    return duration(value)
