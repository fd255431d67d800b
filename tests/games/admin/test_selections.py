import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group

from accounts.models import User
from games.models import Game
from tests.factories import UserFactory
from tests.games.admin.support import (
    GAMES,
    GROUPS,
    PLAYERS,
    act,
    as_shown,
    page_of,
    said,
    staff_with,
)
from tests.playing import abandon, begin, play


def select_all(site, url, action, first):
    chosen = {"action": action, "select_across": 1, "index": 0, "_selected_action": first.pk}
    return site.post(url, chosen, follow=True)


def confirm(site, url, asking, **fields):
    return site.post(url, as_shown(asking) | fields, follow=True)


def test_more_rows_than_a_request_has_fields_are_deleted(site, player):
    kept, first = abandon(begin(player, "junior")), abandon(begin(player))
    row = Game.objects.filter(pk=first.pk).values().get()
    del row["id"], row["uuid"]
    Game.objects.bulk_create(Game(**row) for _ in range(1199))
    url = f"{GAMES}?mode__exact=classic"
    asking = select_all(site, url, "delete_selected", first)
    assert "and 1180 more" in asking.text
    assert said(confirm(site, url, asking)) == ["Successfully deleted 1200 games."]
    assert list(Game.objects.all()) == [kept]
    assert LogEntry.objects.count() == 1200


def test_as_many_groups_are_deleted(site):
    groups = Group.objects.bulk_create(Group(name=number) for number in range(1100))
    confirm(site, GROUPS, select_all(site, GROUPS, "delete_selected", groups[0]))
    assert not Group.objects.exists()


def test_only_the_ticked_rows_are_deleted(site, boss, player):
    other = UserFactory()
    confirm(site, PLAYERS, act(site, "delete_selected", [player], index=0, select_across=0))
    assert set(User.objects.all()) == {boss, other}


@pytest.mark.parametrize("action", ["delete_selected", "ban"])
def test_select_all_spares_a_player_who_joined_after_the_question(site, boss, player, action):
    url = f"{PLAYERS}?is_staff__exact=0"
    asking = select_all(site, url, action, player)
    newcomer = UserFactory()
    confirm(site, url, asking, reason="Spam")
    assert set(User.objects.filter(is_active=True)) == {boss, newcomer}


@pytest.mark.parametrize("action", ["delete_selected", "ban"])
def test_select_all_asks_again_when_older_rows_have_come_to_match(site, player, action):
    url, private = f"{PLAYERS}?is_private__exact=1", UserFactory(is_private=True)
    asking = select_all(site, url, action, private)
    User.objects.filter(pk=player.pk).update(is_private=True)
    again = confirm(site, url, asking, reason="Spam")
    assert said(again) == ["More rows match than before. Check them again."]
    assert User.objects.filter(is_active=True).count() == 3
    confirm(site, url, again, reason="Spam")
    assert User.objects.filter(is_active=True).count() == 1


def test_a_ruling_sent_twice_is_logged_once_and_says_so(site, player, clock):
    game = play(player, clock, "sprint10", 100)
    for action, subject, query in (
        ("approve", game, "?held__exact=1"),
        ("void", game, "?void__exact=0"),
        ("restore", game, ""),
        ("ban", player, "?is_active__exact=1"),
        ("unban", player, ""),
    ):
        assert "done for 1" in said(act(site, action, [subject], query, reason="Seen"))[0]
        (answer,) = said(act(site, action, [subject], query, reason="Seen"))
        assert "done already" in answer
    assert LogEntry.objects.count() == 5


def test_a_ruling_on_all_sent_twice_says_that_none_is_left(site, player):
    url = f"{PLAYERS}?is_active__exact=1&is_staff__exact=0"
    asking = select_all(site, url, "ban", player)
    assert said(confirm(site, url, asking, reason="Spam")) == ["Ban: done for 1 player."]
    assert "nothing is left to do" in said(confirm(site, url, asking, reason="Spam"))[0]


def test_a_deletion_sent_twice_says_that_the_row_is_gone(site, player):
    for subject in (begin(player), player):
        delete = page_of(subject, "delete")
        first, second = (said(site.post(delete, {"post": "yes"}, follow=True)) for _ in range(2))
        assert "Successfully deleted 1" in first[0]
        assert "nothing is left to do" in second[0]
        assert "nothing is left" in said(act(site, "delete_selected", [subject], post="yes"))[0]
    assert LogEntry.objects.count() == 2


def test_a_delete_page_asks_first_and_leads_to_a_page_that_the_admin_may_open(player):
    _, client = staff_with("delete_user")
    delete = page_of(player, "delete")
    asking = client.get(delete)
    assert player.username in asking.text
    assert User.objects.filter(pk=player.pk).exists()
    assert said(confirm(client, delete, asking)) == ["Successfully deleted 1 player."]
    assert not User.objects.filter(pk=player.pk).exists()


def test_todays_daily_is_kept_so_that_its_attempt_stays_spent(site, player, clock):
    daily, other = play(player, clock, "daily"), play(player, clock, "sprint10")
    assert "Delete this game" not in site.get(page_of(daily)).text
    refused = site.post(page_of(daily, "delete"), {"post": "yes"}, follow=True)
    assert "another ranked attempt" in said(refused)[0]

    asking = act(site, "delete_selected", [daily, other], index=0)
    assert "1 game will be kept" in asking.text
    deleted, kept = said(confirm(site, GAMES, asking))
    assert (deleted, kept[:12]) == ("Successfully deleted 1 game.", "Kept 1 game.")
    assert begin(player, "daily").practice

    clock.advance(days=1)
    site.post(page_of(daily, "delete"), {"post": "yes"})
    assert not Game.objects.filter(pk=daily.pk).exists()
