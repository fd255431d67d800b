"""The account forms, filled in as a visitor would."""

from django.contrib.auth import get_user

from tests.factories import PASSWORD

NEW_PASSWORD = "two open diamonds"


def sign_up(client, username="Ada", email="", password=PASSWORD, **more):
    fields = {"username": username, "email": email, "password1": password, "password2": password}
    return client.post("/accounts/signup/", fields | more)


def sign_in(client, login="Ada", password=PASSWORD, **request):
    return client.post("/accounts/login/", {"login": login, "password": password}, **request)


def sign_out(client):
    return client.post("/accounts/logout/")


def save_settings(client, **changes):
    shown = client.get("/accounts/settings/").context["form"]
    fields = {field.name: field.value() for field in shown} | changes
    ticked = {name: value for name, value in fields.items() if value is not False}
    return client.post("/accounts/settings/", ticked)


def name_of(client):
    """Who is signed in, or an empty string."""
    return get_user(client).get_username()
