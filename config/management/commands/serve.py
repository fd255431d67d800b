import os
import re
import socket
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection

from config import __version__
from config.common import addresses, daily_backups
from config.environment import unquoted
from config.hosting import server, sqlite_files

_EVERY_INTERFACE = {"0.0.0.0": socket.AF_INET, "::": socket.AF_INET6}  # noqa: S104
_MOST_WORKERS = 64


def host_name(value: str) -> str:
    host = unquoted(value).removeprefix("[").removesuffix("]")
    # An empty host, as from a variable that is not set, would serve the whole network.
    if not re.fullmatch(r"[\w.-]+|[\da-fA-F]*:[\da-fA-F]*:[\w:.%]*", host):
        raise ArgumentTypeError(f"{value!r} is not a name or an address alone, such as 0.0.0.0")
    return "0.0.0.0" if host == "0" else host  # noqa: S104


def port_number(value: str) -> int:
    return int(unquoted(value))


def worker_count(value: str) -> int:
    count = unquoted(value)
    if not (count.isdecimal() and 1 <= int(count) <= _MOST_WORKERS):
        raise ArgumentTypeError(f"{value!r} is not a whole number from 1 to {_MOST_WORKERS}")
    return int(count)


class Command(BaseCommand):
    help = "Get the database and static files ready, then serve Tercet."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", type=host_name, help="0.0.0.0 serves your network"
        )
        parser.add_argument("--port", default=8000, type=port_number)
        parser.add_argument(
            "--workers",
            default=min(2, os.cpu_count() or 1),
            type=worker_count,
            help="processes that answer requests, at best one for each core",
        )

    def handle(self, *, host: str, port: int, workers: int, **options: Any) -> None:
        try:
            listener = server.listen(host, port)
        except (OSError, OverflowError, UnicodeError) as error:
            raise CommandError(
                f"Cannot listen on {host} port {port}: {error}. Choose another --host or --port."
            ) from None

        with listener:
            _in_use = sqlite_files.mark_in_use()
            call_command("prepare", stdout=self.stdout)
            family = settings.TERCET_NETWORK_FAMILY = _EVERY_INTERFACE.get(host)
            name = "localhost" if family else f"[{host}]" if ":" in host else host
            if not settings.TERCET_SITE:
                # On every interface the machine has names that only its network knows.
                settings.ALLOWED_HOSTS.append("*" if family else name)
            overrides = {
                "ALLOWED_HOSTS": settings.ALLOWED_HOSTS,
                "TERCET_DAILY_BACKUPS": daily_backups.KEPT if connection.vendor == "sqlite" else 0,
                "TERCET_NETWORK_FAMILY": family,
            }
            greeting = "\n".join(_greeting(name, listener.getsockname()[1]))
            server.run(listener, workers, overrides, announce=lambda: self._announce(greeting))

    def _announce(self, greeting: str) -> None:
        self.stdout.write(greeting)
        self.stdout.flush()
        if settings.SECURE_SSL_REDIRECT and not settings.TERCET_TRUSTED_PROXY:
            self.stderr.write("An https TERCET_SITE_URL needs TERCET_TRUSTED_PROXY to be set too.")


def _greeting(name: str, port: int) -> Iterator[str]:
    site, family = settings.TERCET_SITE, settings.TERCET_NETWORK_FAMILY
    names = addresses.network_hosts(family) if family and not site else []
    address, *others = (f"http://{one}:{port}/" for one in names or [name])
    yield f"Tercet is running at {address}"
    if site:
        yield f"Its links and sign-in cards say {site.origin}/"
    elif not addresses.is_local(address):
        yield "Other devices on this network can open that address."
    elif family:
        yield "This computer is on no network, so no other device can open it."
    else:
        yield "Only this computer can open it. For others, add --host 0.0.0.0"
    if others:
        yield f"If they cannot, try {' or '.join(others)}"
    yield f"Its version is {__version__}"
    yield f"Its data is in {settings.TERCET_DATA_DIR}"
    if not get_user_model().objects.filter(is_superuser=True).exists():
        yield f"To make an admin, run: {_this_program()} createsuperuser"


def _this_program() -> str:
    if Path(sys.argv[0]).name != "manage.py":
        return "tercet"
    python = sys.executable.removeprefix(f"{Path.cwd()}{os.sep}")
    return f"{python} {sys.argv[0]}"
