import re
from itertools import combinations

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.engine import MODES, Mode, is_set, parse_code
from games.engine.dealers import Endless
from games.home.presenters.pictures import picture_of
from tests.games.views.markup import read
from tests.playing import abandon, begin, find, play

pytestmark = pytest.mark.usefixtures("db", "clock")


def modes_posted(element):
    return [one["value"] for one in element.all("input", "name") if one["name"] == "mode"]


def next_mode(client):
    return modes_posted(read(client.get("/")).by_id("next-game"))[0]


def current_step(client):
    steps = read(client.get("/")).by_id("first-steps")
    return steps and steps.all("li", "aria-current")[0].all("h3")[0].text


def dabble(player, clock, *modes):
    for mode in modes:
        clock.advance(seconds=1)
        game = begin(player, mode)
        find(game)
        # Otherwise the next game would be dealt at the same moment, and either could sort first.
        clock.advance(seconds=1)
        abandon(game)


def test_any_three_of_a_newcomers_cards_have_the_right_verdict_and_nobody_is_made(client):
    panel = read(client.get("/")).by_id("first-set")
    verdicts = {one["data-picks"]: one for one in panel.all(having="data-picks")}
    triples = list(combinations([card["value"] for card in panel.all("button")], 3))
    assert len(triples) == 20
    for codes in triples:
        expected = "You found a set!" if is_set(*map(parse_code, codes)) else "Not a set: two "
        assert verdicts[" ".join(codes)].text.startswith(expected)
    assert not User.objects.exists()


def test_a_newcomer_is_led_to_the_lesson_junior_and_classic_in_turn(signed_in, player, clock):
    assert current_step(signed_in) == "How to play"
    assert modes_posted(read(signed_in.get("/learn/"))) == ["junior"]
    dabble(player, clock, "classic")
    assert current_step(signed_in) == "Junior"
    assert read(signed_in.get("/")).by_id("first-set") is None

    result = play(player, clock, "junior").get_absolute_url()
    assert current_step(signed_in) == "Classic"
    assert modes_posted(read(signed_in.get(result)).by_id("next-step")) == ["classic"]

    play(player, clock, "classic")
    assert current_step(signed_in) is None
    assert read(signed_in.get(result)).by_id("next-step") is None


def test_a_daily_neither_ends_the_first_steps_nor_counts_as_one(signed_in, player, clock):
    assert "to solve it" in read(signed_in.get("/")).by_id("now-daily").text
    play(player, clock, "daily")
    assert current_step(signed_in) == "How to play"
    assert "Next puzzle in" in read(signed_in.get("/")).by_id("now-daily").text


def test_home_leads_back_to_a_running_challenge(signed_in, player, clock):
    result = play(player, clock, "sprint10").get_absolute_url()
    challenge = signed_in.post(f"{result}challenge/").url
    guest = Client()
    attempt = guest.post(f"{challenge}play/", {"nickname": "Bo"}).url
    guest.post(f"{attempt}start/")
    [link] = read(guest.get("/")).by_id("challenge-news").all("a")
    assert (link.text, link["href"]) == ("Carry on with your Sprint 10 challenge.", attempt)
    guest.post(f"{attempt}give-up/")
    assert read(guest.get("/")).by_id("challenge-news") is None


def test_the_next_game_is_the_one_running_or_else_the_usual_mode(signed_in, player, clock):
    assert next_mode(signed_in) == "classic"
    dabble(player, clock, "blitz", "blitz", "chain", "daily", "daily", "daily")
    assert next_mode(signed_in) == "blitz"
    dabble(player, clock, "chain")
    assert next_mode(signed_in) == "chain"

    running = begin(player, "ultra")
    assert next_mode(signed_in) == "ultra"
    (resume,) = read(signed_in.get("/")).by_id("now-play").all("a")
    assert resume["href"] == running.get_absolute_url()


def test_a_newcomer_is_offered_classic_once_and_has_one_main_button(client):
    response = client.get("/")
    assert modes_posted(read(response)) == ["classic", "junior"]
    assert re.sub(r"(?s)<template.*?</template>", "", response.text).count('primary"') == 1


def test_home_shows_the_latest_few_modes_and_leads_to_the_rest(signed_in, player, clock):
    play(player, clock, "sprint10")
    dabble(player, clock, "blitz", "blitz", "ultra", "shuffle", "chain", "puzzle")
    home = read(signed_in.get("/"))
    assert modes_posted(home) == ["blitz", "puzzle", "chain", "shuffle"]
    assert "/modes/" in [link["href"] for link in home.all("a")]


@pytest.mark.parametrize("path", ["/", "/modes/"])
def test_a_relaxed_player_meets_no_times(signed_in, player, clock, path):
    def times():
        text = read(signed_in.get(path)).all("main")[0].text
        return re.findall(r"\d:\d\d\.\d\d|\d min\b", text)

    for mode in ("sprint10", "junior", "daily"):
        play(player, clock, mode)
    assert times()
    signed_in.post("/games/relaxed/", {"relaxed": "true"})
    assert times() == []


def test_a_relaxed_game_resumes_from_home(signed_in):
    url = signed_in.post("/games/new/", {"mode": "junior", "relaxed": "true"}).url
    signed_in.post(f"{url}start/")
    assert [a["href"] for a in read(signed_in.get("/")).by_id("now-play").all("a")] == [url]


def test_a_modes_tile_leads_to_its_example(client):
    (link,) = read(client.get("/modes/")).by_id("mode-ghost").all("a")
    assert "Ghost" in read(client.get(link["href"])).all("h1")[0].text


def test_only_staff_have_a_link_to_the_admin(signed_in, player):
    assert "Admin" not in read(signed_in.get("/")).all("header")[0].text
    User.objects.filter(pk=player.pk).update(is_staff=True)
    assert "Admin" in read(signed_in.get("/")).all("header")[0].text


def test_the_workout_starts_and_resumes_from_home(signed_in):
    (form,) = read(signed_in.get("/")).by_id("now-train").all("form")
    fields = {one["name"]: one["value"] for one in form.all("input")}
    url = signed_in.post(form["action"], fields).url
    signed_in.post(f"{url}start/")
    assert [a["href"] for a in read(signed_in.get("/")).by_id("now-train").all("a")] == [url]


def test_home_makes_the_same_queries_with_ten_times_the_games(signed_in, player, clock):
    def queries():
        signed_in.get("/")
        with CaptureQueriesContext(connection) as captured:
            signed_in.get("/")
        return len(captured)

    dabble(player, clock, "classic", "blitz")
    few = queries()
    dabble(player, clock, *["classic", "blitz", "chain"] * 6)
    assert queries() == few


def test_no_two_modes_look_alike_and_a_new_one_has_a_picture():
    new = Mode("sprint5", "Sprint 5", "Race to 5 sets.", dealer=Endless(), target=5)
    modes = [*MODES.values(), new]
    pictures = [picture_of(mode) for mode in modes]
    assert len({(one.layout, one.figure, len(one.cards)) for one in pictures}) == len(modes)
    for mode, picture in zip(modes, pictures, strict=True):
        assert set(picture.cards) <= set(mode.deck)
    assert is_set(*pictures[-1].cards)


@pytest.mark.parametrize(
    ("path", "marked"),
    [
        ("/", ("Play", "page")),
        ("/daily/2026-03-10/", ("Daily", "true")),
        ("/games/", ("Stats", "true")),
        ("/modes/", ("Play", "true")),
        ("/challenges/", ("Play", "true")),
        ("/learn/", ("Play", "true")),
        ("/learn/method/", ("Train", "true")),
        ("/join/", ("Clubs", "true")),
        ("/accounts/delete/", ("Settings", "true")),
        ("/players/{player}/", ("Leaderboards", "true")),
        ("/games/{game}/", ("Play", "true")),
        ("/games/{game}/review/", ("Stats", "true")),
    ],
)
def test_the_header_marks_the_section_that_a_page_is_in(signed_in, player, path, marked):
    game = abandon(begin(player))
    page = read(signed_in.get(path.format(player=player.username, game=game.uuid)))
    links = page.all("header")[0].all("a", "aria-current")
    assert [(link.text, link["aria-current"]) for link in links] == [marked]
