"""Settings read from the environment. A bad value is refused by name, in one line."""

import os
import re
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import SplitResult, parse_qs, unquote, urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

_SWITCH = dict.fromkeys(("on", "true", "yes", "1"), True)
_SWITCH |= dict.fromkeys(("off", "false", "no", "0"), False)
_SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
_SQLITE = "django.db.backends.sqlite3"
_POSTGRESQL = "django.db.backends.postgresql"
_DATABASE_WAIT_S = 5
_SYSTEM_ZONES = Path("/usr/share/zoneinfo")


class Site(NamedTuple):
    origin: str
    host: str
    is_https: bool


class Mail(NamedTuple):
    host: str
    port: int
    user: str
    password: str
    use_tls: bool
    use_ssl: bool
    sender: str


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def _refuse(name: str, expected: str) -> ImproperlyConfigured:
    # A URL may hold a password, and this line ends up in logs.
    shown = "" if re.search("@|password|://[^/]*:[^0-9]", text(name)) else f", not {text(name)!r}"
    return ImproperlyConfigured(f"{name} must be {expected}{shown}.")


def switch(name: str, *, default: bool) -> bool:
    if not (value := text(name).lower()):
        return default
    if value not in _SWITCH:
        raise _refuse(name, "on or off")
    return _SWITCH[value]


def milliseconds(name: str, *, default: int) -> int:
    if not (value := text(name)):
        return default
    if not value.isdecimal() or len(value) > 9:
        raise _refuse(name, "a whole number of milliseconds, 0 or more")
    return int(value)


def time_zone(name: str) -> str:
    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        key = ZoneInfo(text(name) or "UTC").key
        # Django wants the system to know the zone too, and Debian omits names like US/Eastern.
        if not _SYSTEM_ZONES.exists() or (_SYSTEM_ZONES / key).exists():
            return key
    raise _refuse(name, "a time zone such as Europe/Paris")


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(part) for part in text(name).replace(",", " ").split()]
    except ValueError:
        raise _refuse(name, "addresses or networks such as 127.0.0.1,10.0.0.0/24") from None


def _url(name: str, schemes: set[str], expected: str) -> SplitResult:
    try:
        url = urlsplit(text(name))
        if url.scheme in schemes and url.hostname and url.port != 0 and url.path in {"", "/"}:
            return url
    except ValueError:
        pass
    raise _refuse(name, expected)


def site(name: str) -> Site | None:
    if not text(name):
        return None
    expected = "an address with no path, such as https://tercet.example.org"
    url = _url(name, {"http", "https"}, expected)
    host, _ = split_domain_port(url.netloc)
    if not host or url.query or url.fragment:
        raise _refuse(name, expected)
    is_https = url.scheme == "https"
    port = "" if url.port in {None, 443 if is_https else 80} else f":{url.port}"
    return Site(f"{url.scheme}://{host}{port}", host, is_https)


def mail(name: str, home: Site | None) -> Mail | None:
    if not text(name):
        return None
    url = _url(name, set(_SMTP_PORTS), "a URL such as smtp+tls://user:password@mail.example.org")
    if home is None:
        raise ImproperlyConfigured(f"{name} needs TERCET_SITE_URL too, for the links in mail.")
    return Mail(
        host=url.hostname or "",
        port=url.port or _SMTP_PORTS[url.scheme],
        user=unquote(url.username or ""),
        password=unquote(url.password or ""),
        use_tls=url.scheme == "smtp+tls",
        use_ssl=url.scheme == "smtps",
        sender=parse_qs(url.query).get("from", [f"tercet@{home.host}"])[0],
    )


def database(name: str, *, default_file: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": _SQLITE, "NAME": default_file}
    if text(name):
        try:
            config = dict(dj_database_url.parse(text(name)))
        except ValueError:
            config = {}
    # A database in memory would be a different, empty one in each thread.
    if config.get("ENGINE") == _SQLITE and config["NAME"] not in {"", ":memory:"}:
        # A transaction takes the write lock at once, and a commit is on the disk when it returns.
        options = {
            "transaction_mode": "IMMEDIATE",
            "timeout": _DATABASE_WAIT_S,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
    elif config.get("ENGINE") == _POSTGRESQL and config["NAME"]:
        options = {
            "connect_timeout": _DATABASE_WAIT_S,
            # Without this, a database machine that vanishes would hold every thread for 15 minutes.
            "tcp_user_timeout": 2 * _DATABASE_WAIT_S * 1000,
            "options": f"-c lock_timeout={_DATABASE_WAIT_S}s",
        }
    else:
        raise _refuse(name, "a URL such as postgres://user:password@host/tercet")
    return config | {
        "OPTIONS": options | config.get("OPTIONS", {}),
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
    }
