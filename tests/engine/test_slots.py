import pytest

from games.engine.dealers import place


@pytest.mark.parametrize(
    ("board", "taken", "dealt", "expected"),
    [
        pytest.param("abcdef", "eac", "XYZ", "XbYdZf", id="new cards take the emptied slots"),
        pytest.param("abcdef", "ace", "UVWXYZ", "UbVdWfXYZ", id="extra cards go last"),
        pytest.param("abcdefghi", "ace", "", "gbhdif", id="the last row moves into the holes"),
        pytest.param("abcdefghi", "bgi", "", "ahcdef", id="only a displaced card moves"),
        pytest.param("abcdefghi", "ghi", "", "abcdef", id="taking the last row moves nothing"),
        pytest.param("abcdefg", "ac", "X", "Xbgdef", id="a ragged board refills and shrinks"),
        pytest.param("abcdef", "bdq", "XY", "aXcYef", id="a card from elsewhere leaves no hole"),
        pytest.param("abc", "abc", "", "", id="the last set empties the board"),
    ],
)
def test_cards_stay_put(board, taken, dealt, expected):
    assert place(tuple(board), tuple(taken), tuple(dealt)) == tuple(expected)
