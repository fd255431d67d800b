"""An admin's form that was opened earlier, or is being saved, as the player changes."""

from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.db import connection
from django.forms import BaseForm

from accounts import services
from accounts.models import User
from tests.factories import PASSWORD, UserFactory
from tests.games.admin.support import NEW_PASSWORD, PLAYERS, act, as_shown, client_of, page_of, said
from tests.games.services.support import at_once
from tests.games.views.markup import read


def test_an_old_form_saves_only_what_the_admin_changed(site):
    player = UserFactory(username="ada", email="old@example.org", is_staff=True)
    player.groups.add(Group.objects.create(name="Referees"))
    form = as_shown(site.get(page_of(player)))
    since = {"email": "new@example.org", "is_staff": False, "is_private": True, "is_active": False}
    User.objects.filter(pk=player.pk).update(**since, password="changed")
    player.groups.clear()

    refused = site.post(page_of(player), form | {"username": "boss"})
    assert site.post(page_of(player), as_shown(refused) | {"username": "bea"}).status_code == 302
    assert User.objects.filter(**since, password="changed", username="bea", groups=None).exists()
    assert LogEntry.objects.get().get_change_message() == "Changed Username."


def test_a_form_grants_and_takes_away_what_the_admin_ticked(site, player):
    group = Group.objects.create(name="Referees")
    form = as_shown(site.get(page_of(player)))
    site.post(page_of(player), form | {"is_staff": "on", "groups": group.pk})
    assert User.objects.filter(pk=player.pk, is_staff=True, groups=group).exists()
    form = as_shown(site.get(page_of(player)))
    site.post(page_of(player), form | {"is_staff": [], "groups": []})
    assert User.objects.filter(pk=player.pk, is_staff=False, groups=None).exists()


def test_an_old_form_does_not_revive_a_deleted_player(site, boss, player):
    form = as_shown(site.get(page_of(player)))
    services.delete_player(player.pk)
    assert "Perhaps it was deleted" in said(site.post(page_of(player), form, follow=True))[0]
    assert list(User.objects.all()) == [boss]


def test_a_refused_rename_leaves_the_page_under_the_players_own_name(site):
    player, _ = UserFactory(username="ada"), UserFactory(username="marigold")
    response = site.post(page_of(player), {"username": "marigold"})
    assert response.text.count("That username is taken") == 1
    assert "marigold" not in read(response).text
    assert read(response).all("h2")[0].text == "ada"
    assert 'href="/players/ada/"' in response.text


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("deleting", [False, True])
@pytest.mark.parametrize("form", ["change", "password", "own password"])
def test_a_save_in_flight_undoes_nothing(site, monkeypatch, form, deleting):
    player, is_valid, rivals = UserFactory(is_staff=True), BaseForm.is_valid, []
    row = User.objects.filter(pk=player.pk)
    own = {"old_password": PASSWORD} | {f"new_{key}": new for key, new in NEW_PASSWORD.items()}
    send = {
        "change": partial(site.post, page_of(player), {"username": "bea"}),
        "password": partial(site.post, page_of(player, "password"), NEW_PASSWORD),
        "own password": partial(client_of(player).post, "/admin/password_change/", own),
    }[form]
    since = {"is_active": False, "is_private": True, "password": "changed"}

    def rival():
        row.delete() if deleting else row.update(**since)
        connection.close()

    def check_and_give_the_rival_its_chance(checked):
        answer = is_valid(checked)
        rivals.append(pool.submit(rival))
        wait(rivals, timeout=0.2)
        return answer

    monkeypatch.setattr(BaseForm, "is_valid", check_and_give_the_rival_its_chance)
    with ThreadPoolExecutor(1) as pool:
        assert send().status_code == (403 if form == "own password" else 302)
    rivals[0].result()
    assert list(row.values(*since)) == ([] if deleting else [since])


@pytest.mark.django_db(transaction=True)
def test_a_ban_sent_twice_at_once_is_logged_once(boss, player):
    bans = [partial(act, client_of(boss), "ban", [player], reason="Spam") for _ in range(2)]
    pages = [page.text for page in at_once(bans)]
    assert sorted("done already" in page for page in pages) == [False, True]
    assert LogEntry.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_player_added_twice_at_once_is_made_once(boss):
    fields = NEW_PASSWORD | {"username": "ada"}
    adds = [partial(client_of(boss).post, f"{PLAYERS}add/", fields) for _ in range(2)]
    assert sorted(page.status_code for page in at_once(adds)) == [200, 302]
    assert User.objects.filter(username="ada").count() == 1
