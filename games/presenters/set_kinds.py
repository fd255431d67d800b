"""The stats page's panel on the kinds of set that a player takes."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine import Feature, Mode
from games.selectors.set_kinds import ByCount, ByFeature, Kind, SetKinds, Trait

from . import figures, wording
from .claim_words import words_for

_LABELS: dict[Trait, Promise] = {
    ByCount(1): _("One"),
    ByCount(2): _("Two"),
    ByCount(3): _("Three"),
    ByCount(4): _("Four"),
    ByFeature(Feature.NUMBER, differs=False): _("Same number"),
    ByFeature(Feature.NUMBER, differs=True): _("Different number"),
    ByFeature(Feature.SHAPE, differs=False): _("Same shape"),
    ByFeature(Feature.SHAPE, differs=True): _("Different shape"),
    ByFeature(Feature.SHADING, differs=False): _("Same shading"),
    ByFeature(Feature.SHADING, differs=True): _("Different shading"),
    ByFeature(Feature.COLOUR, differs=False): _("Same colour"),
    ByFeature(Feature.COLOUR, differs=True): _("Different colour"),
}


class KindRow(NamedTuple):
    label: str
    median_time: str
    median_url: str
    taken: str
    by_chance: str


class KindTable(NamedTuple):
    heading: str
    rows: list[KindRow]


@dataclass(frozen=True)
class SetKindsPanel:
    tables: tuple[KindTable, KindTable]
    by_chance_note: str


def present_set_kinds(kinds: SetKinds, mode: Mode) -> SetKindsPanel:
    """`kinds` must rest on at least one find."""
    return SetKindsPanel(
        tables=(
            KindTable(gettext("Features that differ"), _rows(kinds.by_count, kinds.finds)),
            KindTable(gettext("Feature by feature"), _rows(kinds.by_feature, kinds.finds)),
        ),
        by_chance_note=str(words_for(mode).by_chance),
    )


def _rows(kinds: list[Kind], finds: int) -> list[KindRow]:
    return [
        KindRow(
            label=str(_LABELS[kind.trait]),
            median_time=wording.seconds(kind.median_ms),
            median_url=figures.to_find(middle) if (middle := kind.middle_find) else "",
            taken=_percent(kind.taken / finds),
            by_chance=_percent(kind.expected / finds),
        )
        for kind in kinds
    ]


def _percent(share: float) -> str:
    return gettext("%(percent)s%%") % {"percent": round(share * 100)}
