from hashlib import sha256
from itertools import product

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine import deal, get_mode
from games.paper.puzzles import KINDS, LEVELS, boards_of
from tests.engine import oracle
from tests.games.views.markup import read

pytestmark = pytest.mark.django_db

# Each kind and level, with its puzzles on a sheet, and the cards and sets of each.
SHEETS = [
    ("third", "junior", 6, 8, 1),
    ("third", "full", 6, 8, 1),
    ("one", "junior", 4, 9, 1),
    ("one", "full", 4, 12, 1),
    ("six", "junior", 2, 9, 6),
    ("six", "full", 2, 12, 6),
]


def sheet(client, **query):
    return read(client.get("/print/", {"seed": 7} | query))


def puzzles_on(page):
    return [one["data-puzzle"] for one in page.all(having="data-puzzle")]


def letters_in(element):
    return [letter.text for letter in element.all("b")]


@pytest.mark.parametrize(("kind", "level", "puzzles", "cards", "sets"), SHEETS)
def test_every_board_has_the_sets_that_its_task_promises(kind, level, puzzles, cards, sets):
    for seed in range(25):
        boards = boards_of(KINDS[kind], LEVELS[level], seed)
        answers = [tuple(oracle.sets(board)) for board in boards]
        shadings = {oracle.features(card)[2] for board in boards for card in board}

        assert len(set(answers)) == len(boards) == puzzles
        assert {len(set(board)) for board in boards} == {cards}
        assert {len(answer) for answer in answers} == {sets}
        assert (shadings == {0}) == (level == "junior")


@pytest.mark.parametrize(("kind", "level"), list(product(KINDS, LEVELS)))
def test_the_key_has_every_set_under_the_letters_of_the_sheet(client, kind, level):
    page = sheet(client, kind=kind, level=level)
    puzzles = page.by_id("sheet").all(having="data-puzzle")
    keys = page.by_id("answer-key").all(having="data-answers")

    assert len(puzzles) == KINDS[kind].puzzles
    assert page.by_id("sheet").all(having="data-answers") == []
    for puzzle, key in zip(puzzles, keys, strict=True):
        board, letters = oracle.cards(puzzle["data-puzzle"]), letters_in(puzzle)
        given = board[: 2 if kind == "third" else 0]
        by_letter = dict(zip(letters, board[len(given) :], strict=True))
        written = [(*given, *map(by_letter.get, letters_in(row))) for row in key.all("div")]

        assert written == [oracle.cards(codes) for codes in key["data-answers"].split(",")]
        assert sorted(tuple(sorted(cards)) for cards in written) == oracle.sets(board)


def test_an_address_gives_the_sheet_that_it_always_gave(client):
    """Teachers keep addresses and printed keys, so never change these values."""
    every_sheet = [
        puzzles_on(sheet(client, kind=kind, level=level, seed=seed))
        for (kind, level, *_), seed in product(SHEETS, (0, 7, 10**18))
    ]

    assert (
        puzzles_on(sheet(client))[0]
        == "2221 2202 0012 0210 0220 1010 2110 2112 0022 1210 2201 1022"
    )
    assert sha256(repr(every_sheet).encode()).hexdigest()[:16] == "bc9f4de419c594fc"


def test_the_black_sheet_has_the_same_puzzles_with_a_frame_for_each_colour(client):
    page = sheet(client, ink="black")
    codes = " ".join(puzzles_on(page)).split()
    frames = [
        span["class"].split()[-1]
        for puzzle in page.all(having="data-puzzle")
        for span in puzzle.all("span", "class")
        if "printed-card" in span["class"]
    ]

    assert puzzles_on(page) == puzzles_on(sheet(client, ink="colour"))
    assert {face["color"] for face in page.by_id("papers").all("svg")} == {"#000000"}
    assert frames == [("thin", "dotted", "thick")[int(code[3])] for code in codes]
    assert "the frame: thin, dotted or thick" in page.by_id("sheet").text
    assert "colour" not in page.by_id("sheet").text


@pytest.mark.parametrize("level", LEVELS)
def test_the_example_beside_the_rule_is_a_set_of_the_sheets_cards(client, level):
    (figure,) = sheet(client, level=level).by_id("sheet").all("figure")
    inks = [face["color"] for face in figure.all("svg")]
    codes = [
        f"{use['href'][2:]}{inks.index(ink)}"
        for use, ink in zip(figure.all("use"), inks, strict=True)
    ]
    cards = oracle.cards(" ".join(codes))

    assert oracle.is_set(*cards)
    assert set(cards) <= set(LEVELS[level].deck)


def test_an_address_without_a_seed_leads_to_one_with(client):
    address = client.get("/print/?kind=six&level=junior&seed=").url

    assert address.startswith("/print/?kind=six&level=junior&ink=colour&seed=")
    assert address in read(client.get(address)).by_id("answer-key").text
    assert len({client.get("/print/").url for _ in range(5)}) > 1


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("kind=daily", "kind: Select a valid choice. daily is not"),
        ("level=hard", "level: Select a valid choice. hard is not"),
        ("ink=<b>", "ink: Select a valid choice. <b> is not"),
        ("seed=seven", "seed: Enter a whole number."),
        ("seed=-1", "seed: Ensure this value is greater than or equal to 0."),
        (f"seed={'9' * 30}", "seed: Ensure this value is less than"),
    ],
)
def test_a_bad_value_is_refused_by_name(client, query, cause):
    assert cause in read(client.get(f"/print/?{query}"), 400).text


def test_a_sheet_stores_nothing(client):
    with CaptureQueriesContext(connection) as queries:
        sheet(client, kind="six")

    assert [one["sql"] for one in queries if not one["sql"].startswith("SELECT")] == []


def test_the_seed_of_a_daily_does_not_print_it():
    daily = get_mode("daily")
    for seed in range(20):
        board = deal(daily.deck, daily.key, seed=seed).cards

        assert set(board) not in map(set, boards_of(KINDS["six"], LEVELS["full"], seed))


def test_ways_to_play_leads_to_paper(client):
    assert "/print/" in [link["href"] for link in read(client.get("/modes/")).all("a")]
