from django.contrib.auth.models import Permission
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.models import Game
from tests.factories import UserFactory
from tests.games.views.markup import read

GAMES = "/admin/games/game/"
PLAYERS = "/admin/accounts/user/"
GROUPS = "/admin/auth/group/"
NEW_PASSWORD = {"password1": "two open diamonds", "password2": "two open diamonds"}


def page_of(subject, view="change"):
    return f"{GAMES if isinstance(subject, Game) else PLAYERS}{subject.pk}/{view}/"


def act(client, action, subjects, query="", **fields):
    url = GAMES if isinstance(subjects[0], Game) else PLAYERS
    chosen = {"action": action, "_selected_action": [subject.pk for subject in subjects]}
    return client.post(url + query, chosen | fields, follow=True)


def set_password(client, player):
    return client.post(page_of(player, "password"), NEW_PASSWORD | {"usable_password": "true"})


def as_shown(response):
    """What a browser would send from the page's last form, left untouched."""
    form, fields = read(response).all("form")[-1], {}
    for one in form.all("input", "name"):
        if one["type"] != "submit" and (one["type"] != "checkbox" or "checked" in one.attrs):
            ticked = "on" if one["type"] == "checkbox" else ""
            fields.setdefault(one["name"], []).append(one.attrs.get("value", ticked))
    for select in form.all("select"):
        fields[select["name"]] = [one["value"] for one in select.all("option", "selected")]
    return fields


def said(response):
    return [str(message) for message in response.context["messages"]]


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def staff_with(*codenames):
    """A member of staff with only these permissions, and a client signed in as them."""
    staff, client = UserFactory(is_staff=True), Client()
    staff.user_permissions.set(Permission.objects.filter(codename__in=codenames))
    client.force_login(staff)
    return staff, client


def count_queries(client, url):
    """Of a second visit, when Django's caches are warm."""
    client.get(url)
    with CaptureQueriesContext(connection) as queries:
        assert client.get(url).status_code == 200
    return len(queries)
