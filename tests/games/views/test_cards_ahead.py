"""What travels ahead of the cards in play, and when nothing does."""

import pytest

from games.engine import MODES, cards_ahead
from tests.games.views.markup import read
from tests.games.views.tab import Tab, codes

pytestmark = pytest.mark.usefixtures("clock")
every_mode = pytest.mark.parametrize("mode", MODES)


def codes_ahead(page):
    return [card["data-ahead"] for card in page.all(having="data-ahead")]


@every_mode
def test_the_page_and_every_reply_carry_the_cards_ahead_out_of_play(signed_in, mode):
    tab = Tab(signed_in, mode)
    for move in (lambda: tab.post("start"), tab.find, tab.miss, lambda: signed_in.get(tab.url)):
        page = read(move())
        assert codes_ahead(page) == codes(cards_ahead(tab.board.as_table()).cards)
        assert page.by_id("ahead").all(having="data-card") == []
    assert codes_ahead(page.by_id("table")) == []


@every_mode
def test_a_game_that_is_unstarted_or_paused_sends_none(signed_in, mode):
    tab = Tab(signed_in, mode)
    pages = [tab.load(), read(tab.find())]
    tab.post("start")
    pages += [read(tab.post("pause")), tab.load(), read(tab.post("start")), read(tab.find())]
    assert [page.by_id("ahead") for page in pages] == [None] * 6
    assert read(tab.post("resume")).by_id("ahead") is not None


def test_the_daily_names_only_the_sets_that_were_found(signed_in):
    tab = Tab.started(signed_in, "daily")
    assert "data-found" not in tab.load().by_id("state").attrs
    taken = tab.board.sets[0]
    assert read(tab.find()).by_id("state")["data-found"] == ",".join(codes(taken))


def test_a_small_reply_is_not_compressed(signed_in):
    tab = Tab.started(signed_in, "daily")
    fields = tab.claim_fields(tab.board.sets[0])
    response = signed_in.post(f"{tab.url}claim/", fields, headers={"Accept-Encoding": "gzip"})
    assert read(response).by_id("state")["data-outcome"] == "find"
