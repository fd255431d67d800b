from functools import partial
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment as env

HOME = env.Site("https://example.org", "example.org", is_https=True)
switch = partial(env.switch, default=True)
milliseconds = partial(env.milliseconds, default=700)
mail = partial(env.mail, home=HOME)
database = partial(env.database, default_file=Path("default.sqlite3"))


@pytest.fixture
def parse(monkeypatch):
    def parse(reader, value):
        monkeypatch.setenv("SETTING", value)
        return reader("SETTING")

    return parse


@pytest.mark.parametrize(
    ("reader", "value", "expected"),
    [
        (switch, "", True),
        (switch, " OFF ", False),
        (milliseconds, "", 700),
        (milliseconds, "0", 0),
        (env.time_zone, "", "UTC"),
        (env.time_zone, "Europe/Paris", "Europe/Paris"),
        (env.site, "", None),
        (env.site, "HTTPS://Example.org:443/", HOME),
        (env.site, "http://[::1]:8000", ("http://[::1]:8000", "[::1]", False)),
        (mail, "smtps://mail", ("mail", 465, "", "", False, True, "tercet@example.org")),
        (
            mail,
            "smtp+tls://a%40b:p%2Fw@mail:26?from=club@example.org",
            ("mail", 26, "a@b", "p/w", True, False, "club@example.org"),
        ),
    ],
)
def test_a_good_value_is_understood(parse, reader, value, expected):
    assert parse(reader, value) == expected


BAD_VALUES = [
    (switch, ["maybe", "o\nff"]),
    (milliseconds, ["-1", "1.5", "²", "9" * 5000]),
    (env.time_zone, ["Europe", "Mars/Olympus", "../UTC", "/etc/localtime", "zone.tab"]),
    (env.networks, ["*", "localhost", "10.0.0.1/33"]),
    (env.site, ["example.org", "ftp://a", "https://a/tercet", "https://a:99999", "https://["]),
    (env.site, ["https://a?b", "https://*", "https://ada@example.org"]),
    (mail, ["mail.example.org", "smtp://", "smtp://mail:port"]),
    (database, ["tercet.db", "mysql://host/db", "postgres://host", "postgres://host:port/db"]),
    (database, ["sqlite://", "sqlite://:memory:", "postgres://[/db"]),
]


@pytest.mark.parametrize(
    ("reader", "value"),
    [(reader, value) for reader, values in BAD_VALUES for value in values],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_bad_value_is_refused_by_name_in_one_line(parse, reader, value):
    with pytest.raises(ImproperlyConfigured, match=r"\ASETTING must be .*\Z"):
        parse(reader, value)


@pytest.mark.parametrize(
    "url", ["pg://ada:hunter2@host/db", "pg://host/db?password=hunter2", "pg://ada:hunter2/db"]
)
def test_a_refusal_never_shows_a_password(parse, url):
    with pytest.raises(ImproperlyConfigured) as refusal:
        parse(database, url)
    assert "hunter2" not in str(refusal.value)


def test_a_zone_that_the_system_lacks_is_refused(parse, monkeypatch, tmp_path):
    monkeypatch.setattr(env, "_SYSTEM_ZONES", tmp_path)
    with pytest.raises(ImproperlyConfigured, match="US/Eastern"):
        parse(env.time_zone, "US/Eastern")


def test_mail_needs_the_sites_address_for_its_links(parse):
    with pytest.raises(ImproperlyConfigured, match="needs TERCET_SITE_URL"):
        parse(partial(env.mail, home=None), "smtp://mail")


def test_options_in_the_database_url_join_and_override_the_defaults(parse):
    options = parse(database, "postgres://host/db?sslmode=require&connect_timeout=9")["OPTIONS"]
    assert (options["sslmode"], options["connect_timeout"]) == ("require", 9)
    assert "lock_timeout" in options["options"]
