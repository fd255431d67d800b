"""The stats page's panel on the kinds of set that a player overlooks."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.engine import Cards, Feature, Mode
from games.selectors.blind_spots import BlindSpots, ByCount, ByFeature, Kind, Trait

from . import wording
from .claim_words import words_for

# Each kind has a label for its row, and a clause that completes "sets in which…".
_WORDS: dict[Trait, tuple[Promise, Promise]] = {
    ByCount(1): (_("One"), _("only one feature differs")),
    ByCount(2): (_("Two"), _("two features differ")),
    ByCount(3): (_("Three"), _("three features differ")),
    ByCount(4): (_("Four"), _("all four features differ")),
    ByFeature(Feature.NUMBER, differs=False): (_("Same number"), _("the number is the same")),
    ByFeature(Feature.NUMBER, differs=True): (_("Different number"), _("the number differs")),
    ByFeature(Feature.SHAPE, differs=False): (_("Same shape"), _("the shape is the same")),
    ByFeature(Feature.SHAPE, differs=True): (_("Different shape"), _("the shape differs")),
    ByFeature(Feature.SHADING, differs=False): (_("Same shading"), _("the shading is the same")),
    ByFeature(Feature.SHADING, differs=True): (_("Different shading"), _("the shading differs")),
    ByFeature(Feature.COLOUR, differs=False): (_("Same colour"), _("the colour is the same")),
    ByFeature(Feature.COLOUR, differs=True): (_("Different colour"), _("the colour differs")),
}


class KindRow(NamedTuple):
    label: str
    median_time: str
    taken: str
    by_chance: str
    is_finding: bool


class KindTable(NamedTuple):
    heading: str
    rows: list[KindRow]


@dataclass(frozen=True)
class BlindSpotsPanel:
    verdict: str
    example: Cards
    """A set of the overlooked kind, or no cards if no kind stands out."""

    tables: tuple[KindTable, KindTable]
    by_chance_note: str


def present_blind_spots(spots: BlindSpots, mode: Mode) -> BlindSpotsPanel:
    """`spots` must rest on at least one find."""
    finding = spots.finding
    return BlindSpotsPanel(
        verdict=_named(finding, spots, mode) if finding else _none_in(spots.finds),
        example=finding.example if finding else (),
        tables=(
            KindTable(gettext("Features that differ"), _rows(spots.by_count, spots)),
            KindTable(gettext("Feature by feature"), _rows(spots.by_feature, spots)),
        ),
        by_chance_note=str(words_for(mode).by_chance),
    )


def _named(finding: Kind, spots: BlindSpots, mode: Mode) -> SafeString:
    _label, clause = _WORDS[finding.trait]
    facts = {
        "kind": escape(str(clause)),
        "taken": _share(finding.taken, spots),
        "expected": _share(finding.expected, spots),
    }
    return SafeString(words_for(mode).blind_spot % facts)


def _none_in(finds: int) -> str:
    verdict = ngettext(
        "No blind spot stands out from chance in %(count)s find. "
        "A slight one can take dozens of games to show.",
        "No blind spot stands out from chance in %(count)s finds. "
        "A slight one can take dozens of games to show.",
        finds,
    )
    return verdict % {"count": finds}


def _rows(kinds: list[Kind], spots: BlindSpots) -> list[KindRow]:
    percent, finding = gettext("%(percent)s%%"), spots.finding
    return [
        KindRow(
            label=str(_WORDS[kind.trait][0]),
            median_time=wording.seconds(kind.median_ms),
            taken=percent % {"percent": _share(kind.taken, spots)},
            by_chance=percent % {"percent": _share(kind.expected, spots)},
            is_finding=kind is finding,
        )
        for kind in kinds
    ]


def _share(finds: float, spots: BlindSpots) -> int:
    return round(finds / spots.finds * 100)
