"""Settings read from the environment. A bad value is refused by name, in one line."""

import os
import re
from contextlib import suppress
from email.utils import formataddr
from importlib import import_module
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import SplitResult, unquote, unquote_plus, urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

DATABASE_WAIT_S = 5

_SWITCH = dict.fromkeys(("on", "true", "yes", "1"), True)
_SWITCH |= dict.fromkeys(("off", "false", "no", "0"), False)
_SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
_SQLITE = "django.db.backends.sqlite3"
_POSTGRESQL = "django.db.backends.postgresql"
_SYSTEM_ZONES = Path("/usr/share/zoneinfo")
_QUOTES = "\"'\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}"
_QUOTED = re.compile(f"[{_QUOTES}](.*)[{_QUOTES}]", re.DOTALL)
# What a shell would have dealt with: a variable, a lone quote, a comment, or a second line.
_SHELL_LEFTOVER = re.compile(rf"^[$%~{_QUOTES}]|\$[{{(]|/\$[A-Z]|[{_QUOTES}]$|\s#|[\r\n]")
_SENDER = re.compile(r'(?:(?P<name>[^<>\r\n]*)<)?(?P<address>[^\s@<>,;"]+@[^\s@<>,;"]+)(?(name)>)')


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
    return match[1].strip() if (match := _QUOTED.fullmatch(value)) else value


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


def switch(name: str, *, default: bool) -> bool:
    if not (value := text(name).lower()):
        return default
    if value not in _SWITCH:
        raise _refuse(name, "on or off")
    return _SWITCH[value]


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
    if _SHELL_LEFTOVER.search(chosen) and not os.path.isdir(chosen):  # noqa: PTH112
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
    key = text(name).replace(" ", "_") or "UTC"
    if key != "UTC":
        key = next((zone for zone in available_timezones() if zone.lower() == key.lower()), key)
    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        ZoneInfo(key)
        # Django wants the system to know the zone too, and Debian omits names like US/Eastern.
        if not _SYSTEM_ZONES.exists() or (_SYSTEM_ZONES / key).exists():
            return key
    raise _refuse(name, "a time zone such as Europe/Paris")


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    parts = re.findall(rf"[^\s,;\[\]{_QUOTES}]+", text(name))
    try:
        return [ip_network(re.sub(r"(?i)^::ffff:(?=[\d.]+$)", "", part)) for part in parts]
    except ValueError:
        raise _refuse(name, "addresses or networks such as 127.0.0.1,10.0.0.0/24") from None


def _url(name: str, schemes: set[str], expected: str) -> SplitResult:
    try:
        url = urlsplit(text(name))
        has_more = url.path.strip("/") or url.fragment or re.search(r"\s", url.hostname or "")
        if url.scheme in schemes and url.hostname and url.port != 0 and not has_more:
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
        sender=_sender(name, url.query) or f"tercet@{home.host}",
    )


def _sender(name: str, query: str) -> str:
    key, _, value = query.partition("=")
    if query and (key.lower() != "from" or re.search(r"&\w+=", value)):
        raise _refuse(name, "a URL whose only option is ?from=. Its scheme chooses the encryption")
    # A plus stands for a space in the sender's name, and for itself in their address.
    *display, address = re.split("(?i)(<|%3C)", value, maxsplit=1)
    sender = (unquote_plus("".join(display)) + unquote(address)).strip()
    if not sender:
        return ""
    if match := _SENDER.fullmatch(unquoted(sender)):
        display_name = unquoted(match["name"] or "")
        with suppress(UnicodeError):
            return (
                formataddr((display_name, match["address"])) if display_name else match["address"]
            )
    raise _refuse(name, "a URL whose ?from= is like club@example.org or Club <club@example.org>")


def database(name: str, *, default_file: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": _SQLITE, "NAME": default_file}
    if text(name):
        try:
            config = dict(dj_database_url.parse(text(name)))
        except ValueError:
            config = {}
    if "#" in text(name):
        raise _refuse(name, "a URL with no comment, and with %23 for a # in its password")
    # A database in memory would be a different, empty one in each thread.
    if config.get("ENGINE") == _SQLITE and config["NAME"] not in {"", ":memory:"}:
        config |= _for_sqlite(name, config)
    elif config.get("ENGINE") == _POSTGRESQL and config["NAME"].rstrip("/"):
        config |= _for_postgresql(name, config)
    else:
        raise _refuse(name, "a URL such as postgres://user:password@host/tercet")
    return config | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def _for_sqlite(name: str, config: dict[str, Any]) -> dict[str, Any]:
    # With two slashes, the path's first folder would be taken for a host, and dropped.
    if config.get("HOST", "") not in {"", "localhost"}:
        raise _refuse(name, "a URL such as sqlite:////absolute/path, with four slashes")
    # A transaction takes the write lock at once, and a commit is on the disk when it returns.
    # On macOS, that last takes fullfsync. A deleted row, such as a child's name, is written over.
    pragmas = (
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
        "PRAGMA secure_delete=ON"
    )
    options = {"transaction_mode": "IMMEDIATE", "timeout": DATABASE_WAIT_S, "init_command": pragmas}
    chosen = config.get("OPTIONS", {})
    if any(type(value) is not type(options.get(key)) for key, value in chosen.items()):
        raise _refuse(name, "a SQLite URL with options such as ?timeout=5, in whole seconds")
    if "init_command" in chosen:
        chosen["init_command"] = f"{pragmas}; {chosen['init_command']}"
    return {"OPTIONS": options | chosen}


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
        "NAME": config["NAME"].rstrip("/"),
        "OPTIONS": options | config.get("OPTIONS", {}),
        # A cursor would stay behind on its connection when a pooler moves us to another.
        "DISABLE_SERVER_SIDE_CURSORS": True,
    }
