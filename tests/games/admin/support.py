from django.contrib.auth.models import Permission
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.models import Game
from tests.factories import UserFactory

GAMES = "/admin/games/game/"
PLAYERS = "/admin/accounts/user/"


def page_of(subject, view="change"):
    return f"{GAMES if isinstance(subject, Game) else PLAYERS}{subject.pk}/{view}/"


def act(client, action, subjects, query="", **fields):
    url = GAMES if isinstance(subjects[0], Game) else PLAYERS
    chosen = {"action": action, "_selected_action": [subject.pk for subject in subjects]}
    return client.post(url + query, chosen | fields, follow=True)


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
