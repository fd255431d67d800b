from games.engine import get_mode, parse_code
from games.presenters.set_kinds import present_set_kinds
from games.selectors.set_kinds import set_kinds
from tests.games.selectors.histories import choices_of

CLASSIC = get_mode("classic")
BY_COLOUR = tuple(map(parse_code, ("0000", "0001", "0002")))
BY_NUMBER = tuple(map(parse_code, ("0110", "1110", "2110")))


def test_shares_are_whole_percentages_of_all_finds():
    picks = [BY_COLOUR] * 20 + [BY_NUMBER] * 100
    kinds = set_kinds(choices_of([(pick, (BY_COLOUR, BY_NUMBER), 1000) for pick in picks]))

    panel = present_set_kinds(kinds, CLASSIC)

    rows = {row.label: (row.taken, row.by_chance) for row in panel.tables[1].rows}
    assert (rows["Different colour"], rows["Same colour"]) == (("17%", "50%"), ("83%", "50%"))
