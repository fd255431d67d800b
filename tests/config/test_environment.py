import sqlite3
from contextlib import closing
from functools import partial
from ipaddress import ip_network
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.mail.message import sanitize_address

from config import environment as env

HOME = env.Site("https://example.org", "example.org", is_https=True)
switch = partial(env.switch, default=True)
choice = partial(env.choice, choices=("open", "invite", "off"), default="open")
milliseconds = partial(env.milliseconds, default=700)
line = partial(env.line, longest=20, default="Tercet")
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
        (choice, "", "open"),
        (choice, ' "Invite"\r', "invite"),
        (line, " ", "Tercet"),
        (line, '"Zoë\'s <b> 100%"\r', "Zoë's <b> 100%"),
        (line, "ü" * 20, "ü" * 20),
        (switch, "", True),
        (switch, " OFF ", False),
        (switch, '"Off"\r', False),
        (milliseconds, "'450'", 450),
        (env.secret, '"a key"\r', '"a key"'),
        (env.networks, '"10.0.0.0/24, ::1"', [ip_network("10.0.0.0/24"), ip_network("::1")]),
        (env.networks, "10.0.0.1; ::1", [ip_network("10.0.0.1"), ip_network("::1")]),
        (env.networks, "", []),
        (switch, "0", False),
        (env.time_zone, "america/new york", "America/New_York"),
        (env.time_zone, "utc", "UTC"),
        (env.site, ' "https://example.org//"\r', HOME),
        (env.folder, "", ""),
        (env.folder, '"/srv/set club/"\r', "/srv/set club"),
        (env.folder, "'~/club'", str(Path.home() / "club")),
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
    (line, ["x" * 21, "Club\nBcc: a@b", "a\rb", "a\u2028b", "a\x1bb", "caf\udce9"]),
    (switch, ["maybe", "o\nff", "\"on'"]),
    (milliseconds, ["-1", "1.5", "²", "9" * 5000]),
    (env.time_zone, ["Europe", "Mars/Olympus", "../UTC", "/etc/localtime", "zone.tab"]),
    (env.networks, ["*", "localhost", "10.0.0.1/33"]),
    (env.site, ["example.org", "ftp://a", "https://a/tercet", "https://a:99999", "https://["]),
    (env.site, ["https://a?b", "https://*", "https://ada@example.org"]),
    (mail, ["mail.example.org", "smtp://", "smtp://mail:port"]),
    (database, ["tercet.db", "mysql://host/db", "postgres://host", "postgres://host:port/db"]),
    (database, ["sqlite://", "sqlite://:memory:", "postgres://[/db"]),
    (database, ["sqlite://srv/club.db", "sqlite:////club.db # ours", "postgres://host//"]),
    (database, ["sqlite:////club.db?sslmode=require", "sqlite:////club.db?timeout=5s"]),
    (database, ["postgresql+psycopg://host/db", "jdbc:postgresql://host/db", "host=a dbname=b"]),
    (mail, ["smtp://mail?ssl=true", "smtp://mail?from=a@b&tls=1", "smtp://ada:12#34@mail"]),
    (mail, ["smtp://mail?from=Club", "smtp://mail?from=a@b,c@d", "smtp://mail?from=A%0AB <a@b>"]),
    (env.site, ["https://example.org # ours", '"https://example.org']),
    (env.folder, ['"/srv/club', "$HOME/club", "/srv/${NAME}", "%APPDATA%/club", "/srv/a # ours"]),
    (env.folder, ["~nobody-at-all/club", "\u201c/srv/club\u201d"]),
    (env.networks, ['["10.0.0.0/24"]', "::FFFF:10.0.0.1"]),
    (mail, ["smtp://mail?from=Set+Club+%3Ca%40b%3E", "smtp://mail?from=", "smtp://mail?From=a@b"]),
    (database, ["postgres://host/db/", "sqlite:////club.db?init_command=PRAGMA synchronous=OFF"]),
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


@pytest.mark.parametrize("url", ["postgresql://host/db", '"POSTGRES://host/db"\r'])
def test_a_database_url_is_read_as_hosts_write_it(parse, url):
    assert parse(database, url) == parse(database, "postgres://host/db")


def test_sqlite_commits_to_the_disk(parse):
    options = parse(database, "sqlite:////club.db")["OPTIONS"]
    with closing(sqlite3.connect(":memory:")) as opened:
        opened.executescript(options["init_command"])
        pragmas = ("fullfsync", "synchronous")
        assert [opened.execute(f"PRAGMA {name}").fetchone()[0] for name in pragmas] == [1, 2]


def test_sqlite_writes_over_a_deleted_name_however_it_was_built(parse, tmp_path):
    file, options = tmp_path / "club.db", parse(database, "sqlite:////club.db")["OPTIONS"]
    with closing(sqlite3.connect(file)) as opened:
        opened.executescript(f"PRAGMA secure_delete=OFF; {options['init_command']}")
        opened.executescript("CREATE TABLE t (name); INSERT INTO t VALUES ('Ilva'), ('Tomo')")
        opened.executescript("DELETE FROM t WHERE name = 'Ilva'")
    assert (b"Ilva" in file.read_bytes(), b"Tomo" in file.read_bytes()) == (False, True)


@pytest.mark.parametrize(
    ("query", "sender"),
    [
        ("from=club+set@example.org", "club+set@example.org"),
        ("from=club%2Bset%40example.org", "club+set@example.org"),
        ("from=Set Club <club+set@example.org>", "Set Club <club+set@example.org>"),
        ("from=C%2B%2B%20Club%20%3Cclub%40example.org%3E", "C++ Club <club@example.org>"),
        ("from=Cards & Co, Leeds <club@example.org>", '"Cards & Co, Leeds" <club@example.org>'),
        ('from="Set Club" <club@example.org>', "Set Club <club@example.org>"),
        ("from=Café <club@example.org>", "=?utf-8?b?Q2Fmw6k=?= <club@example.org>"),
    ],
)
def test_the_sender_is_sent_as_it_was_meant(parse, query, sender):
    assert sanitize_address(parse(mail, f"smtp://mail?{query}").sender, "utf-8") == sender


def test_a_site_stored_under_a_name_with_quotes_is_not_left_behind(parse, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / '"club"').mkdir()
    with pytest.raises(ImproperlyConfigured, match=r'SETTING is in quotes.*Move .*"club" to club'):
        parse(env.folder, '"club"')


def test_trusting_a_proxys_time_needs_a_proxy(parse):
    with pytest.raises(ImproperlyConfigured, match="needs TERCET_TRUSTED_PROXY"):
        parse(partial(env.proxy_switch, proxies=[]), "on")


def test_a_wrong_choice_is_refused_with_the_right_ones(parse):
    with pytest.raises(ImproperlyConfigured, match="must be open, invite or off, not 'closed'"):
        parse(choice, "closed")
