import re

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry

from accounts.models import User
from games.challenges import services as challenges
from games.daily.models import DailyDeal
from games.engine import MODES, code_of, get_mode
from games.models import Board, Find, Game, Hint, Miss
from games.presenters import wording
from games.services.lifecycle import new_game
from tests.factories import UserFactory
from tests.games.admin.support import (
    GAMES,
    PLAYERS,
    act,
    as_shown,
    count_queries,
    page_of,
    staff_with,
)
from tests.games.services.support import hint, stored_rows
from tests.games.views.markup import read
from tests.playing import abandon, begin, board_of, find, finish, miss, play


def cards_in(element, marked=""):
    return [item["data-code"] for item in element.all("li", "data-code") if marked in item["class"]]


def codes(cards):
    return [code_of(card) for card in cards]


def rulings_on(client, game):
    buttons = read(client.get(page_of(game))).all("button", "value")
    return [button["value"] for button in buttons]


def named_cards(client, game):
    """Every card that the game's pages, or the list, give by code or in words."""
    urls = (GAMES, *(page_of(game, view) for view in ("change", "history", "delete")))
    html = "".join(client.get(url, follow=True).text for url in urls)
    assert str(game.seed) not in html
    assert not re.search(r"[012]{4} [012]{4}", html)
    palette = User().palette
    return {
        card
        for card in game.deck
        if f'"{code_of(card)}"' in html or wording.card_name(card, palette) in html
    }


@pytest.mark.sample("classic", "daily", "memory", "ultrachain")
@pytest.mark.parametrize("mode", MODES)
def test_the_page_draws_each_board_with_its_find_misses_and_hints(site, player, clock, mode):
    game = begin(player, mode)
    miss(game)
    hint(game, seen=0)
    finish(game, clock, 9000)
    clock.advance(days=1)
    sections = read(site.get(page_of(game))).all("section")
    finds, boards = game.finds.order_by("turn"), game.boards.order_by("turn")
    assert len(sections) >= len(finds) > 0
    for section, board, found in zip(sections, boards, finds, strict=False):
        assert cards_in(section) == codes(board.previous + board.cards)
        assert set(cards_in(section, "taken")) == set(codes(found.cards))
        assert section.all("h2")[0].text == f"Board {board.turn + 1}: 9.00 s"
    headings = ["Hints"] if mode == "memory" else ["Misses", "Hints"]
    assert [heading.text for heading in sections[0].all("h3")] == headings
    assert cards_in(sections[0], "hinted") == codes([game.hints.exclude(card=None).get().card])


def test_the_page_gives_the_spread_of_find_times_and_the_usual_pace(site, player, clock):
    for find_ms in (3000, 4000, 8000):
        play(player, clock, "sprint10", find_ms)
    play(player, clock, "daily", 20_000)
    game = begin(player, "sprint10")
    for find_ms in (200, 600) * 5:
        clock.advance(ms=find_ms)
        find(game)
    text = read(site.get(page_of(game))).text
    assert "0.20 s to 0.60 s, median 0.40 s" in text
    assert "standard deviation 0.20 s, 50% of the mean" in text
    assert "0.40 s; held under 0.70 s" in text
    assert "4.00 s a find, over 3 other ranked games" in text


def test_a_game_of_instant_finds_can_be_judged(site, player, clock):
    page = read(site.get(page_of(play(player, clock, "sprint10", find_ms=0))))
    assert "no other ranked game in this mode" in page.text


def rule_from_its_page(site, action, game):
    fields = as_shown(site.get(page_of(game))) | {"action": action, "reason": "Seen"}
    return site.post(GAMES, fields, follow=True)


def test_a_ruling_on_a_held_game_leads_to_the_next(site, player, clock):
    first, second = (play(player, clock, "sprint10", 100) for _ in range(2))
    assert rule_from_its_page(site, "approve", second).redirect_chain == [(page_of(first), 302)]


def test_the_page_offers_the_rulings_that_apply_and_stays_on_the_game(site, player, clock):
    assert rulings_on(site, begin(player)) == []
    game = play(player, clock, "daily", 100)
    assert rulings_on(site, game) == ["approve", "void"]
    for action, offered in (
        ("void", ["restore"]),
        ("restore", ["approve", "void"]),
        ("approve", ["void"]),
    ):
        response = rule_from_its_page(site, action, game)
        assert response.redirect_chain == [(page_of(game), 302)]
        assert rulings_on(site, game) == offered


def test_the_page_links_to_its_history(site, player):
    game = begin(player)
    links = {link.text: link["href"] for link in read(site.get(page_of(game))).all("a", "href")}
    assert links["History"] == page_of(game, "history")


def test_a_game_that_is_not_turned_up_shows_no_card(site, boss):
    assert named_cards(site, new_game(boss, get_mode("classic"))) == set()


def test_a_running_game_shows_no_undealt_card_and_no_set_of_its_board(site, boss):
    game = begin(boss)
    find(game)
    for _ in range(3):
        hint(game)
    assert named_cards(site, game) == {card for board in game.boards.all() for card in board.cards}
    in_play = read(site.get(page_of(game))).all("section")[-1]
    assert cards_in(in_play) == codes(board_of(game).cards)
    assert cards_in(in_play, "taken") == cards_in(in_play, "hinted") == in_play.all("h3") == []
    assert "on this board" not in in_play.text


def test_todays_daily_is_hidden_until_the_day_is_over(site, boss, player, clock):
    theirs = begin(player, "daily")
    miss(theirs)
    hint(theirs)
    finish(theirs, clock)
    own = begin(boss, "daily")
    assert named_cards(site, theirs) == named_cards(site, own) == set()
    abandon(own)
    assert named_cards(site, own) == set(board_of(own).cards)
    assert named_cards(site, theirs) == set()
    text = read(site.get(page_of(theirs))).text
    assert "1 miss, 1 hint" in text
    assert "Daily of 11 Mar 2026" in text
    assert "stay secret until the day is over" in text
    clock.advance(days=1)
    assert named_cards(site, theirs) == set(board_of(theirs).cards)


def test_an_admin_can_ask_for_the_cards_of_a_challenge_but_not_of_the_daily(site, player, clock):
    source, daily = play(player, clock, "sprint10"), play(player, clock, "daily")
    challenges.challenge_from_game(player, source.uuid)
    assert named_cards(site, source) == set()
    assert 'href="?cards=shown"' in site.get(page_of(source)).text
    assert 'class="face' in site.get(page_of(source), {"cards": "shown"}).text
    assert 'class="face' not in site.get(page_of(daily), {"cards": "shown"}).text


def test_records_are_read_only_even_for_a_superuser(site, player, clock):
    game = play(player, clock, "daily")
    before = stored_rows()
    assert site.post(page_of(game), {"time_ms": 1}).status_code == 403
    assert site.post(f"{GAMES}add/", {"mode": "classic"}).status_code == 403
    assert stored_rows() == before
    assert not any(map(admin.site.is_registered, (Board, Find, Miss, Hint, DailyDeal)))


def test_staff_who_may_only_view_can_change_nothing(player, clock):
    _, client = staff_with("view_game", "view_user")
    held, voided = (play(player, clock, "sprint10", 100) for _ in range(2))
    Game.objects.filter(pk=voided.pk).update(void=True)
    banned = UserFactory(is_active=False)
    before = stored_rows(), list(User.objects.order_by("pk").values())

    assert rulings_on(client, held) == []
    assert 'name="reason"' not in client.get(page_of(player)).text
    for action in ("approve", "void", "restore", "delete_selected"):
        act(client, action, [held, voided], reason="Because", post="yes")
    for action in ("ban", "unban", "delete_selected"):
        act(client, action, [player, banned], reason="Because", post="yes")
    pages = [page_of(one, view) for one in (held, player) for view in ("change", "delete")]
    for url in (*pages, page_of(player, "password"), f"{PLAYERS}add/"):
        assert client.post(url, {"post": "yes", "username": "other"}).status_code == 403

    assert (stored_rows(), list(User.objects.order_by("pk").values())) == before
    assert not LogEntry.objects.exists()


def test_a_player_cannot_open_the_admin(signed_in, player):
    assert signed_in.get(page_of(begin(player)), follow=True).status_code == 403


def test_a_long_game_takes_no_more_queries_than_a_short_one(site, player, clock):
    short, long = (play(player, clock, mode) for mode in ("sprint10", "sprint30"))
    assert count_queries(site, page_of(long)) == count_queries(site, page_of(short))


def test_the_page_says_when_a_game_is_held_for_the_servers_clock(site, player, clock):
    steady = play(player, clock, "sprint10")
    game = begin(player, "sprint10")
    find(game)
    clock.advance(hours=-1)
    finish(game, clock)

    assert "clock was set back" in site.get(page_of(game)).text
    assert "clock was set back" not in site.get(page_of(steady)).text


def test_a_ruling_leads_from_one_held_game_to_the_next_until_none_is_left(site, player, clock):
    oldest, middle, newest = (finish(begin(player, "sprint10"), clock, 1) for _ in range(3))
    page, seen = site.get(page_of(middle)), []
    for action in ("approve", "void", "approve"):
        page = site.post(GAMES, as_shown(page) | {"action": action, "reason": "Seen"}, follow=True)
        seen.append(page.context["game"])
    assert seen == [oldest, newest, newest]
    assert not Game.objects.awaiting_review().exists()
