"""What happens to a browser's cookies."""

import re
from copy import deepcopy

from django.test import Client


def same_browser(client):
    """For a request that leaves now, and is answered after the client's next one."""
    other = Client()
    other.cookies = deepcopy(client.cookies)
    return other


def form_on(client, path):
    """Loads a page, and gives the field by which its forms are known when they are sent again."""
    return {"drawn_at": re.search(r'name="drawn_at" value="(.*?)"', client.get(path).text)[1]}


def visit_another_django_site(client):
    """Cookies ignore ports, so a site on the same host writes over these two."""
    client.cookies.load({"sessionid": "b" * 32, "csrftoken": "c" * 32})


def keep_only_the_session(client):
    """As a script may, and as a browser does whose guest began before the guest cookie."""
    for name in set(client.cookies) - {"sessionid", "csrftoken"}:
        del client.cookies[name]
