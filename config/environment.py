"""Settings read from the environment. A bad value is refused by name, in one line."""

import os
import re
import unicodedata
from contextlib import suppress
from importlib import import_module
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import SplitResult, unquote, urlsplit
from zoneinfo import available_timezones

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

DATABASE_WAIT_S = 5

_ON, _OFF = ("on", "true", "yes", "1"), ("off", "false", "no", "0")
_SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
_SQLITE = "django.db.backends.sqlite3"
_POSTGRESQL = "django.db.backends.postgresql"
_SYSTEM_ZONES = Path("/usr/share/zoneinfo")
# A variable, a stray quote, straight or curly, a comment, or a second line.
_DOUBTFUL = re.compile(r"""^[$%~"'\u201c]|\$[{(]|/\$[A-Z]|["'\u201d]$|\s#|[\r\n]""")
_SENDER = re.compile(r'from=(?:"?([^<>"=\\\r\n]*?)"? *<)?([^\s@<>,;"]+@[\w.-]+)(?(1)>)')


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


def unquoted(value: str) -> str:
    """Docker's env files and Windows' `set` keep the quotes that a shell would remove."""
    value = value.strip()
    return match[2].strip() if (match := re.fullmatch("([\"'])(.*)\\1", value)) else value


def path(value: str) -> Path:
    """A file named on a command line that no shell may have read, such as a service's."""
    # pathlib's own version raises for an unknown ~user.
    return Path(os.path.expanduser(unquoted(value)))  # noqa: PTH111


def text(name: str) -> str:
    return unquoted(os.environ.get(name, ""))


def secret(name: str) -> str:
    """Quotes are part of a key, since a key without them would sign everyone out."""
    return os.environ.get(name, "").strip()


def _refuse(name: str, expected: str) -> ImproperlyConfigured:
    # A URL may hold a password, and this line ends up in logs.
    shown = "" if re.search("@|password|://[^/]*:[^0-9]", text(name)) else f", not {text(name)!r}"
    return ImproperlyConfigured(f"{name} must be {expected}{shown}.")


def line(name: str, *, longest: int, default: str = "") -> str:
    """Words for people to read, in a page or in a mail's header."""
    # Controls, bytes that were no text, and the separators of lines and paragraphs.
    is_plain = {"Cc", "Cs", "Zl", "Zp"}.isdisjoint(map(unicodedata.category, text(name)))
    if not is_plain or len(text(name)) > longest:
        raise _refuse(name, f"one line of text, of {longest} characters at most")
    return text(name) or default


def switch(name: str, *, default: bool) -> bool:
    if (value := text(name).lower()) not in {"", *_ON, *_OFF}:
        raise _refuse(name, "on or off")
    return value in _ON if value else default


def choice(name: str, choices: tuple[str, ...], *, default: str) -> str:
    value = text(name).lower() or default
    if value not in choices:
        raise _refuse(name, f"{', '.join(choices[:-1])} or {choices[-1]}")
    return value


def proxy_switch(name: str, proxies: list[IPv4Network | IPv6Network]) -> bool:
    is_on = switch(name, default=False)
    if is_on and not proxies:
        raise ImproperlyConfigured(f"{name} needs TERCET_TRUSTED_PROXY too.")
    return is_on


def folder(name: str) -> str:
    """A misread name would make a new, empty site, so a doubtful one is refused."""
    if not text(name):
        return ""
    chosen, written = str(path(text(name))), os.environ[name].strip()
    if _DOUBTFUL.search(chosen) and not os.path.isdir(chosen):  # noqa: PTH112
        raise _refuse(name, "a folder's path, with no variable, comment or stray quote")
    if written != text(name) and os.path.isdir(written):  # noqa: PTH112
        raise ImproperlyConfigured(
            f"{name} is in quotes, and there is a folder with those quotes in its name. "
            f"Move {Path(written).resolve()} to {chosen}, or delete it if it is not your site."
        )
    return chosen


def milliseconds(name: str, *, default: int) -> int:
    if not (value := text(name)):
        return default
    if not value.isdecimal() or len(value) > 9:
        raise _refuse(name, "a whole number of milliseconds, 0 or more")
    return int(value)


def time_zone(name: str) -> str:
    if not (key := text(name).lower().replace(" ", "_")):
        return "UTC"
    zone = {zone.lower(): zone for zone in available_timezones()}.get(key)
    # Django wants the system to know the zone too, and Debian omits names like US/Eastern.
    if zone and (not _SYSTEM_ZONES.exists() or (_SYSTEM_ZONES / zone).exists()):
        return zone
    raise _refuse(name, "a time zone such as Europe/Paris")


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    # A peer is compared in its IPv4 form, so an IPv4 address written as IPv6 would never match.
    if not re.search(r"(?i)::ffff:", text(name)):
        with suppress(ValueError):
            return [ip_network(part) for part in re.findall(r"[^\s,;]+", text(name))]
    raise _refuse(name, "addresses or networks such as 127.0.0.1,10.0.0.0/24")


def _url(name: str, schemes: set[str], expected: str) -> SplitResult:
    with suppress(ValueError):
        url = urlsplit(text(name))
        has_more = url.path.strip("/") or url.fragment or re.search(r"\s", url.hostname or "")
        if url.scheme in schemes and url.hostname and url.port != 0 and not has_more:
            return url
    raise _refuse(name, expected)


def site(name: str) -> Site | None:
    if not text(name):
        return None
    expected = "an address with no path, such as https://tercet.example.org"
    url = _url(name, {"http", "https"}, expected)
    host, _ = split_domain_port(url.netloc)
    if not host or url.query:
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
        sender=_sender(name, url.query) if url.query else f"tercet@{home.host}",
    )


def _sender(name: str, query: str) -> str:
    match = _SENDER.fullmatch(unquote(query))
    # In a name, a plus could be meant as a space.
    if not match or re.search(r"(?i)\+.*(<|%3C)", query):
        raise _refuse(name, "a URL whose only option is like ?from=Set Club <club@example.org>")
    return f'"{match[1]}" <{match[2]}>' if match[1] else match[2]


def database(name: str, *, default_file: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": _SQLITE, "NAME": default_file}
    if "#" in text(name):
        raise _refuse(name, "a URL with no comment, and with %23 for a # in its password")
    if text(name):
        try:
            config = dict(dj_database_url.parse(text(name)))
        except ValueError:
            config = {}
    # A database in memory would be a different, empty one in each thread.
    if config.get("ENGINE") == _SQLITE and config["NAME"] not in {"", ":memory:"}:
        config |= _for_sqlite(name, config)
    elif config.get("ENGINE") == _POSTGRESQL and re.fullmatch("[^/]+", config["NAME"]):
        config |= _for_postgresql(name, config)
    else:
        raise _refuse(name, "a URL such as postgres://user:password@host/tercet")
    return config | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def _for_sqlite(name: str, config: dict[str, Any]) -> dict[str, Any]:
    # With two slashes, the path's first folder would be taken for a host, and dropped.
    if config.get("HOST") or config.get("OPTIONS"):
        raise _refuse(
            name, "a URL such as sqlite:////absolute/path, with four slashes and no options"
        )
    # A transaction takes the write lock at once, and a commit is on the disk when it returns.
    # On macOS, that last takes fullfsync. A deleted row, such as a child's name, is written over.
    pragmas = (
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
        "PRAGMA secure_delete=ON"
    )
    options = {"transaction_mode": "IMMEDIATE", "timeout": DATABASE_WAIT_S, "init_command": pragmas}
    return {"OPTIONS": options}


def _for_postgresql(name: str, config: dict[str, Any]) -> dict[str, Any]:
    try:
        import_module("psycopg")
    except ImportError:
        raise ImproperlyConfigured(
            f"{name} names PostgreSQL, whose driver is missing. "
            'Run `pip install "psycopg[binary]"`, or install libpq if that has no wheel here.'
        ) from None
    options = {
        "connect_timeout": DATABASE_WAIT_S,
        # Without this, a database machine that vanishes would hold every thread for 15 minutes.
        "tcp_user_timeout": 2 * DATABASE_WAIT_S * 1000,
    }
    return {
        "OPTIONS": options | config.get("OPTIONS", {}),
        # A cursor would stay behind on its connection when a pooler moves us to another.
        "DISABLE_SERVER_SIDE_CURSORS": True,
    }
