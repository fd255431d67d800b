from random import Random

import pytest
from django.utils.html import strip_tags

from games.engine import Feature, get_mode, parse_code
from games.presenters.blind_spots import present_blind_spots
from games.selectors.blind_spots import Choice, blind_spots
from tests.games.selectors.choosers import choices, overlooks_count, overlooks_feature

CLASSIC = get_mode("classic")
BY_COLOUR = tuple(map(parse_code, ("0000", "0001", "0002")))
BY_NUMBER = tuple(map(parse_code, ("0110", "1110", "2110")))


def marked(panel):
    return [row.label for table in panel.tables for row in table.rows if row.is_finding]


def panel_of(overlooks):
    return present_blind_spots(blind_spots(choices(Random(1), 25, overlooks, 0.1)), CLASSIC)


@pytest.mark.parametrize("feature", Feature)
@pytest.mark.parametrize(
    ("differs", "label", "clause"), [(True, "Different", "differs"), (False, "Same", "is the same")]
)
def test_an_overlooked_feature_is_named_and_its_row_is_marked(feature, differs, label, clause):
    panel = panel_of(overlooks_feature(feature, when_different=differs))

    name = feature.name.lower()
    assert f"sets in which <b>the {name} {clause}</b>:" in panel.verdict
    assert marked(panel) == [f"{label} {name}"]


@pytest.mark.parametrize(
    ("count", "label", "clause"),
    [
        (1, "One", "only one feature differs"),
        (2, "Two", "two features differ"),
        (3, "Three", "three features differ"),
        (4, "Four", "all four features differ"),
    ],
)
def test_an_overlooked_count_is_named_and_its_row_is_marked(count, label, clause):
    panel = panel_of(overlooks_count(count))

    assert f"sets in which <b>{clause}</b>:" in panel.verdict
    assert marked(panel) == [label]


def test_shares_are_whole_percentages_of_all_finds():
    picks = [BY_COLOUR] * 20 + [BY_NUMBER] * 100
    spots = blind_spots(Choice(pick, (BY_COLOUR, BY_NUMBER), 1000) for pick in picks)

    panel = present_blind_spots(spots, CLASSIC)

    rows = {row.label: (row.taken, row.by_chance) for row in panel.tables[1].rows}
    assert (rows["Different colour"], rows["Same colour"]) == (("17%", "50%"), ("83%", "50%"))
    assert strip_tags(panel.verdict).endswith(
        "they are 17% of your finds, where chance would make them 50%."
    )


def test_one_find_shows_no_blind_spot():
    panel = present_blind_spots(blind_spots([Choice(BY_COLOUR, (BY_COLOUR,), 1000)]), CLASSIC)

    assert panel.verdict.startswith("No blind spot stands out from chance in 1 find. ")
    assert (panel.example, marked(panel)) == ((), [])
