from uuid import UUID, uuid4

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from accounts.services import delete_player
from games.challenges import services
from games.challenges.models import Entry
from games.models import Game
from games.services import moderation
from tests.factories import UserFactory
from tests.games.challenges.attempts import (
    attempt,
    begin_attempt,
    browser_of,
    page_of,
    send,
    table,
)
from tests.games.challenges.racing import words
from tests.games.views.markup import read
from tests.playing import finish

ADA_ALONE = ["1 ada 0:50.00"]


def test_a_link_says_what_to_beat_and_fetching_it_changes_nothing(client, challenge):
    page = page_of(challenge, client)
    tags = {tag["property"]: tag["content"] for tag in page.all("meta", "property")}
    assert page.all("h1")[0].text == tags["og:title"] == "ada challenges you to Sprint 10"
    assert page.by_id("to-beat").text in tags["og:description"]
    assert "different picks lead to different boards" in page.text
    assert client.get(f"{challenge.get_absolute_url()}play/").status_code == 405
    assert User.objects.count() == Game.objects.count() == 1


def test_a_link_names_the_rival_when_someone_else_holds_the_time_to_beat(
    ada, bob, challenge, clock
):
    assert "Your rival" not in page_of(challenge).text
    attempt(bob, challenge, clock)
    page = page_of(challenge)
    assert page.by_id("to-beat").text == "0:20.00"
    assert words(page, "rival") == "Your rival is ada, with 0:50.00."
    assert "Your rival" not in page_of(challenge, browser_of(ada)).text


@pytest.mark.parametrize("rest", [f"{UUID(int=1)}/", f"{UUID(int=1)}/play/", "abc/", "1234-5"])
def test_an_unknown_link_says_so_and_offers_a_game(client, db, rest):
    ask = client.post if "play" in rest else client.get
    page = read(ask(f"/challenges/{rest}"), 404)
    assert "no challenge at this link" in page.text
    assert page.all("form")[0]["action"] == "/games/new/"


def test_a_link_that_a_chat_has_bent_still_arrives(client, challenge):
    for rest in (challenge.uuid, f"{challenge.uuid}/.", f"{str(challenge.uuid).upper()}/"):
        assert client.get(f"/challenges/{rest}").url == challenge.get_absolute_url()


def test_closing_stops_new_attempts_and_offers_a_game(client, ada, bob, challenge, clock):
    game = begin_attempt(bob, challenge)
    send(browser_of(ada), challenge, "close")
    page = read(send(client, challenge, nickname="Cy"), 409)
    assert "This challenge is closed" in page.text
    assert page.all("form")[0]["action"] == "/games/new/"
    assert User.objects.count() == 2
    finish(game, clock)
    assert table(challenge)[0] == "1 bob 0:20.00"


def test_only_the_maker_closes_or_removes(client, bob, challenge):
    entry = challenge.entries.get().pk
    for sender in (client, browser_of(bob)):
        for action in ("close", "remove"):
            assert send(sender, challenge, action, entry=entry).status_code == 403
    own = services.fresh_challenge(bob, challenge.rules)
    send(browser_of(bob), own, "remove", entry=entry)
    assert table(challenge) == ADA_ALONE


def test_a_removed_player_is_told_and_cannot_come_back(ada, bob, challenge, clock):
    game = attempt(bob, challenge, clock)
    send(browser_of(ada), challenge, "remove", entry=game.entry.pk)
    attempt(bob, challenge, clock)
    assert table(challenge) == ADA_ALONE
    assert "took your entry off" in page_of(challenge, browser_of(bob)).text


@pytest.mark.parametrize(
    "ruling",
    [
        lambda bob: moderation.void(bob.games.all(), UserFactory(admin=True), "Cheated"),
        lambda bob: moderation.delete_games(bob.games.all()),
        lambda bob: User.objects.filter(pk=bob.pk).update(is_active=False),
        lambda bob: delete_player(bob.pk),
    ],
    ids=["void", "delete game", "ban", "delete player"],
)
def test_a_ruling_takes_an_entry_off_the_table_and_out_of_the_news(
    ada, bob, challenge, clock, ruling
):
    attempt(bob, challenge, clock)
    ruling(bob)
    assert table(challenge) == ADA_ALONE
    assert read(browser_of(ada).get("/")).by_id("challenge-news") is None


def test_deleting_a_game_gives_no_second_first_attempt(bob, challenge, clock):
    attempt(bob, challenge, clock)
    moderation.delete_games(bob.games.all())
    attempt(bob, challenge, clock)
    assert table(challenge) == ADA_ALONE


def test_a_challenge_outlives_its_maker(ada, bob, challenge, clock):
    game = attempt(bob, challenge, clock)
    delete_player(ada.pk)
    page = page_of(challenge)
    assert page.all("h1")[0].text == "Sprint 10 challenge"
    assert "closed" in page.text
    assert table(challenge) == ["1 bob 0:20.00"]
    for path in (game.get_absolute_url(), f"{game.get_absolute_url()}review/", "/challenges/"):
        read(browser_of(bob).get(path))


def test_a_private_player_is_told_first_and_never_named(bob, challenge, clock):
    User.objects.update(is_private=True)
    source, client = challenge.source.get_absolute_url(), browser_of(bob)
    for viewer, path in (
        (client, challenge.get_absolute_url()),
        (client, "/challenges/"),
        (browser_of(challenge.maker), source),
    ):
        assert "Anyone with a challenge's link will see" in read(viewer.get(path)).text
    attempt(bob, challenge, clock)
    assert table(challenge) == ["1 A private player 0:20.00", "2 A private player 0:50.00"]
    html = client.get(challenge.get_absolute_url()).text
    assert "ada" not in read(Client().get(challenge.get_absolute_url())).all("h1")[0].text
    assert source not in html


def test_home_tells_of_answers_until_the_maker_looks(ada, bob, challenge, clock):
    client = browser_of(ada)

    def news():
        told = read(client.get("/")).by_id("challenge-news")
        return told and told.text

    game = begin_attempt(bob, challenge)
    page_of(challenge, client)
    assert news() is None
    finish(game, clock)
    page_of(challenge, browser_of(bob))
    assert news() == "bob answered your Sprint 10 challenge."
    attempt(UserFactory(guest=True), challenge, clock, nickname="Cy")
    assert news() == "Cy (guest) and 1 other player answered your Sprint 10 challenge."
    assert "2 new answers" in read(client.get("/challenges/")).text
    page_of(challenge, client)
    assert news() is None


def queries(client, path):
    with CaptureQueriesContext(connection) as captured:
        read(client.get(path))
    return len(captured)


def test_a_player_can_compare_with_anyone_on_the_table(bob, challenge, clock):
    attempt(bob, challenge, clock)
    client = browser_of(bob)
    (link,) = (one for one in page_of(challenge, client).all("a") if one.text == "Compare")
    assert "0:50.00" in read(client.get(link["href"])).text


def test_the_list_has_challenges_made_and_joined_with_flat_queries(ada, bob, challenge, clock):
    attempt(bob, challenge, clock)
    services.fresh_challenge(ada, challenge.rules)
    client = browser_of(bob)
    (row,) = read(client.get("/challenges/")).by_id("challenges").all("tr")
    assert row.text.startswith("Sprint 10 challenge from ada")
    assert row.text.endswith("2 0:20.00")
    before = queries(client, "/challenges/")
    for _ in range(30):
        services.fresh_challenge(bob, challenge.rules)
    assert queries(client, "/challenges/") == before
    assert len(read(client.get("/challenges/?page=2")).by_id("challenges").all("tr")) == 6


def add_entries(challenge, numbers):
    """Copies of the source game, each a little faster than the one before."""
    fields = Game.objects.values().get(pk=challenge.source_id)
    players = User.objects.bulk_create(User(username=f"p{n}") for n in numbers)
    games = Game.objects.bulk_create(
        Game(**fields | {"id": None, "uuid": uuid4(), "player_id": one.pk, "score": 40_000 - n})
        for n, one in zip(numbers, players, strict=True)
    )
    Entry.objects.bulk_create(
        Entry(challenge=challenge, player_id=game.player_id, game=game, started_at=game.started_at)
        for game in games
    )


def test_a_table_of_a_thousand_pages_with_flat_queries(ada, challenge):
    client, url = browser_of(ada), challenge.get_absolute_url()
    add_entries(challenge, range(60))
    before = queries(client, url)
    add_entries(challenge, range(60, 999))
    assert queries(client, url) == before
    assert page_of(challenge, client).by_id("own-row").text == "1000 ada You 0:50.00"
    assert table(challenge, page=2)[0].startswith("51 p948")
    assert len(table(challenge, page=20)) == 50
    assert table(challenge, page=21)[-1] == "1000 ada 0:50.00"


def test_a_nickname_is_text_that_a_browsers_translator_leaves_alone(ada, challenge, clock):
    guest, nickname = UserFactory(guest=True), '<i>"Rose" & 5%s'
    attempt(guest, challenge, clock, nickname=nickname)
    rematch = services.rematch(guest, challenge)
    comparison = f"{challenge.get_absolute_url()}against/{guest.entries.get().pk}/"
    for path in ("/", rematch.get_absolute_url(), comparison, challenge.get_absolute_url()):
        [main] = read(browser_of(ada).get(path)).all("main")
        kept = [name.text for name in main.all("bdi") if name.attrs.get("translate") == "no"]
        assert f"{nickname} (guest)" in kept
    invitation = f"{nickname} (guest) challenges you to Sprint 10"
    page = page_of(rematch)
    assert invitation in page.all("title")[0].text
    assert invitation in [meta.attrs.get("content") for meta in page.all("meta")]
