"""A large club: its lists come in pages, its polls are light, and it is deleted in batches."""

import pytest
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from accounts.services import ban, delete_player, effects_of_deleting, log_ruling
from games.challenges.models import Entry
from games.challenges.selectors import place_of
from games.clubs.models import Club
from games.clubs.selectors.rounds import member_lines, round_table
from games.clubs.services import clubs, members, pupils
from games.clubs.services.rounds import close_round
from games.models import Find, Game
from tests.factories import UserFactory
from tests.games.challenges.attempts import browser_of
from tests.games.views.markup import read
from tests.games.views.tab import HTMX
from tests.playing import abandon, find, finish, miss, play

from .crowds import crowd
from .factories import MembershipFactory
from .rounds import begin_round, finish_round, new_round, page_for, table

pytestmark = pytest.mark.usefixtures("db", "clock")


def cost_of(action, *arguments):
    with CaptureQueriesContext(connection) as queries:
        answer = action(*arguments)
    return len(queries), answer


def rows(member, url, list_id, tag="tr", **query):
    return [row.text for row in page_for(member, url, **query).by_id(list_id).all(tag)]


def test_twice_the_members_take_no_more_queries_and_no_longer_pages(clock):
    def costs(made):
        club, round_ = made.teacher.club.get_absolute_url(), made.round.get_absolute_url()
        tabs = (
            "",
            "pupils/",
            "rounds/",
            "rounds/stuck/",
            "leaderboard/?mode=sprint10",
            "progress/",
            "standings/",
            "settings/",
        )
        urls = [club + tab for tab in tabs] + [f"{round_}projector/?times=hidden"]
        result = finish_round(made.latecomers[0], made.round, clock, 9000).get_absolute_url()
        visits = [(made.teacher, url) for url in (*urls, round_, f"{round_}projector/")]
        for member, url in [*visits, (made.pupils[-1], round_), (made.latecomers[0], result)]:
            count, reply = cost_of(browser_of(member.player).get, url)
            assert reply.status_code == 200
            yield url, count, len(reply.content)

    some, more = (list(costs(crowd(size, latecomers=1))) for size in (110, 220))
    for (url, count, size), (_, larger_count, larger_size) in zip(some, more, strict=True):
        assert larger_count <= count, url
        assert larger_size < 1.03 * size, url


def test_a_rounds_table_comes_in_pages_and_always_has_the_viewer():
    made = crowd(46)
    first, last, url = made.pupils[0], made.pupils[-1], made.round.get_absolute_url()
    assert table(last, made.round)[:2] == ["45 Pupil 45 You 0:20.44", "1 Pupil 1 0:20.00"]
    assert len(table(first, made.round)) == 40
    second = rows(first, url, "entries", page=2)
    assert [row.split()[0] for row in second] == ["1", "41", "42", "43", "44", "45"]
    assert rows(first, url, "entries", page=9) == second
    poll = page_for(first, url, page=2).all(having="data-live")[0]["hx-get"]
    panel = read(browser_of(first.player).get(f"{poll}&seen=old", headers=HTMX))
    assert [row.text for row in panel.by_id("entries").all("tr")] == second
    assert panel.by_id("previous-page")["href"] == f"{url}?page=1"


def test_a_relaxed_table_is_paged_by_name():
    made = crowd(46)
    made.teacher.club.rounds.update(is_relaxed=True)
    shown = table(made.pupils[-1], made.round)
    assert shown == ["Pupil 45 You Played", *(f"Pupil {n} Played" for n in range(1, 41))]


def test_a_counted_place_is_the_place_in_the_table():
    made = crowd(13)
    games = list(Game.objects.order_by("pk"))
    Game.objects.filter(pk__in=[game.pk for game in games[3:9]]).update(score=5)
    Game.objects.filter(pk=games[4].pk).update(ended_at=games[4].ended_at.replace(year=2030))
    Game.objects.filter(pk=games[0].pk).update(held=True)
    Entry.objects.filter(game__in=games[5:7]).update(had_help=True)
    entries = round_table(made.round)
    places = [place_of(line, entries) for line in member_lines(entries)]
    assert places == [*((number, 11) for number in range(1, 12)), None]


@pytest.mark.parametrize(
    ("path", "list_id", "tag", "query"),
    [
        ("", "members", "bdi", {}),
        ("standings/", "points", "bdi", {}),
        ("pupils/", "pupils", "bdi", {}),
        ("progress/", "members-progress", "bdi", {}),
        ("progress/", "members-progress", "bdi", {"sort": "-games"}),
    ],
)
def test_a_list_has_everyone_once_and_in_order_across_its_pages(path, list_id, tag, query):
    teacher = crowd(46).teacher
    url = teacher.club.get_absolute_url() + path
    first, second = (rows(teacher, url, list_id, tag, page=page, **query) for page in (1, 2))
    assert len(first) == 40
    names = [name for name in first + second if name != teacher.name]
    assert names == [f"Pupil {number}" for number in range(1, 46)]
    assert browser_of(teacher.player).get(url, {"page": "x"}).status_code == 400


def test_renaming_or_deleting_a_pupil_leads_back_to_their_page():
    made = crowd(43)
    client, url = browser_of(made.teacher.player), f"{made.teacher.club.get_absolute_url()}pupils/"
    first, other, last = (f"{url}{made.pupils[place].pk}/" for place in (0, -2, -1))
    for step in ("rename/", "delete/"):
        assert f'href="{url}?page=2"' in client.get(last + step).text
    assert client.post(f"{first}rename/", {"name": "Zoë"}).url == f"{url}?page=2"
    assert client.post(f"{last}delete/").url == f"{url}?page=2"
    # The second page goes with its last pupil.
    assert client.post(f"{first}delete/").url == url
    assert client.post(f"{other}rename/", {"name": "Ada"}).url == url


def test_the_projector_and_the_live_panel_count_those_they_leave_out():
    made = crowd(71, latecomers=5)
    projector = page_for(made.teacher, f"{made.round.get_absolute_url()}projector/")
    assert "65 of 70 are done Only the first 60 are shown." in projector.text
    assert len(projector.by_id("wall").all("li")) == 60
    panel = page_for(made.teacher, f"{made.teacher.club.get_absolute_url()}rounds/stuck/")
    done = panel.all(having="data-group")[-1]
    assert (done.all("h3")[0].text, len(done.all("li"))) == ("Done 65", 40)
    assert done.text.endswith("And 25 more players.")


def test_a_large_clubs_week_is_kept_but_loses_whoever_is_banned():
    made = crowd(110)
    Game.objects.update(last_find_ms=1000)
    Game.objects.filter(player=made.pupils[7].player_id).update(last_find_ms=9000)
    url = f"{made.teacher.club.get_absolute_url()}leaderboard/"
    assert rows(made.teacher, url, "most-practised", "bdi")[:2] == ["Pupil 8", "Pupil 1"]
    Game.objects.filter(player=made.pupils[9].player_id).update(last_find_ms=20_000)
    assert rows(made.teacher, url, "most-practised", "bdi")[:2] == ["Pupil 8", "Pupil 1"]
    banned = made.pupils[7].player
    banned.is_active = False
    banned.save(update_fields=["is_active"])
    assert rows(made.teacher, url, "most-practised", "bdi")[:2] == ["Pupil 10", "Pupil 1"]


# Polls


def rename_account(member):
    member.player.username = "renamed"
    member.player.save(update_fields=["username"])


CHANGES = {
    "a start": lambda made, ada, clock: begin_round(made.latecomers[0], made.round),
    "a finish": lambda made, ada, clock: finish(ada.player.games.get(), clock),
    "giving up": lambda made, ada, clock: abandon(ada.player.games.get()),
    "a hold": lambda made, ada, clock: made.pupils[0].player.games.update(held=True),
    "voiding": lambda made, ada, clock: made.pupils[0].player.games.update(void=True),
    "leaving": lambda made, ada, clock: members.leave(ada),
    "a pupil's name": lambda made, ada, clock: pupils.rename_pupil(made.pupils[0], "Zoë"),
    "a username": lambda made, ada, clock: rename_account(ada),
    "a deletion": lambda made, ada, clock: pupils.delete_pupil(made.latecomers[0]),
    "a ban": lambda made, ada, clock: ban(
        User.objects.filter(pk=made.pupils[0].player_id), UserFactory(admin=True), "A test"
    ),
    "closing": lambda made, ada, clock: close_round(made.round),
}


def poller(member, url):
    """Gives a function that polls from a page drawn now, and returns the status."""
    client = browser_of(member.player)
    seen = read(client.get(url, headers=HTMX)).all(having="data-seen")[0]["data-seen"]
    return lambda: client.get(url, {"seen": seen}, headers=HTMX).status_code


@pytest.mark.sample("a start", "a finish", "a deletion")
@pytest.mark.parametrize("change", CHANGES)
def test_a_poll_is_light_until_a_change_and_misses_none(clock, change):
    made = crowd(4, latecomers=1)
    ada = MembershipFactory(club=made.teacher.club)
    begin_round(ada, made.round)
    own, club = made.round.get_absolute_url(), ada.club.get_absolute_url()
    polls = [poller(made.teacher, url) for url in (own, f"{own}projector/", f"{club}rounds/stuck/")]
    for count, status in map(cost_of, polls):
        assert status == 204
        assert count <= 7
    CHANGES[change](made, ada, clock)
    assert [poll() for poll in polls] == [200] * 3


def test_a_poll_notices_two_changes_that_leave_the_counts_alike_and_a_late_find():
    made = crowd(4)
    first, second, third = (pupil.player.games for pupil in made.pupils)
    first.update(void=True)
    poll = poller(made.teacher, made.round.get_absolute_url())
    first.update(void=False)
    second.update(void=True)
    assert poll() == 200
    poll = poller(made.teacher, made.round.get_absolute_url())
    third.update(turn=11)
    assert poll() == 200


def test_the_live_panel_follows_claims_and_the_clock_and_the_projector_another_try(clock):
    made = crowd(3, latecomers=1)
    late, stuck = made.latecomers[0], f"{made.teacher.club.get_absolute_url()}rounds/stuck/"
    game = begin_round(late, made.round)
    for move in (find, miss, lambda game: clock.advance(seconds=60), abandon):
        poll = poller(made.teacher, stuck)
        move(game)
        assert poll() == 200
    poll = poller(made.teacher, f"{made.round.get_absolute_url()}projector/")
    begin_round(late, made.round)
    assert poll() == 200


# Many clubs


def test_home_and_the_list_of_clubs_are_bounded(player):
    own = MembershipFactory.create_batch(41, player=player, is_organiser=True)
    rounds = [new_round(organiser) for organiser in own[:11]]
    home = page_for(own[0], "/")
    assert [bool(home.by_id(f"round-{one.pk}")) for one in rounds] == [False] + [True] * 10
    assert home.by_id("more-rounds")["href"] == "/clubs/"
    assert [len(rows(own[0], "/clubs/", "clubs", "li", page=page)) for page in (1, 2)] == [40, 1]


def test_deleting_an_account_takes_no_more_queries_for_more_clubs():
    def cost(count):
        player = UserFactory()
        for _ in range(count):
            new_round(MembershipFactory(player=player, is_organiser=True))
            shared = MembershipFactory(player=player, is_organiser=True).club
            MembershipFactory(club=shared, is_organiser=True)
            MembershipFactory(club=shared, pupil=True)
        return cost_of(effects_of_deleting, player)[0], cost_of(delete_player, player.pk)[0]

    cost(1)
    assert cost(2) == cost(6)
    assert Club.objects.count() == 9


# Deleting a club


def test_deleting_a_club_takes_its_queries_by_the_batch():
    counts = [cost_of(clubs.delete_club, crowd(size).teacher.club)[0] for size in (3, 51, 151)]
    assert counts[1] <= counts[0]
    assert counts[2] <= 3 * counts[0]
    assert not User.objects.filter(kind=User.Kind.PUPIL).exists()
    assert not Find.objects.exists()


def test_no_transaction_deletes_more_games_than_its_share(monkeypatch, clock):
    made, sizes = crowd(7), []
    for _ in range(3):
        play(made.pupils[2].player, clock, "sprint10")
    delete_together = clubs.delete_together

    def counting(player_ids):
        sizes.append(Game.objects.filter(player__in=player_ids).count())
        delete_together(player_ids)

    monkeypatch.setattr(clubs, "GAMES_AT_ONCE", 2)
    monkeypatch.setattr(clubs, "delete_together", counting)
    clubs.delete_club(made.teacher.club)
    assert sizes == [2, 2, 1]
    assert User.objects.get() == made.teacher.player


def test_the_admins_log_forgets_a_deleted_clubs_pupils():
    made = crowd(3)
    first, second = (pupil.player for pupil in made.pupils)
    log_ruling(UserFactory(admin=True), [first], "Banned", f"Used the card of {second.username}")
    clubs.delete_club(made.teacher.club)
    assert LogEntry.objects.values_list("object_repr", "change_message").get() == (
        "a deleted player",
        "Banned: Used the card of [removed]",
    )
