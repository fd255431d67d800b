"""For `gunicorn -c python:config.gunicorn`, behind the proxy in docs/nginx.conf."""

import os
import sys
from typing import Any

import django
from django.conf import settings
from django.db import connection

from config import __version__
from config.cli import starting
from config.hosting import sites
from config.hosting.interpreter import tune_for_serving

wsgi_app = "config.wsgi:application"
bind = "127.0.0.1:8000"
# Workers have no threads, so a claim goes to whichever is free and never waits behind a slow page.
# Each worker holds a connection, and PostgreSQL allows 100 by default.
workers = min(2 * (os.cpu_count() or 1), 16)
# A worker needs this long to export, or delete, a long history.
timeout = 120
# config/hosting/proxies.py decides which proxy to believe, for every server alike.
forwarded_allow_ips = ""
# Several instances on one machine would share the default socket's path.
control_socket_disable = True


def on_starting(server: object) -> None:
    """Stop with the cause, before every worker fails with a traceback of its own."""
    with starting():
        django.setup()
        sites.before_using()
    # Close the connection, or every worker would inherit the same one.
    connection.close()
    if not (settings.STATIC_ROOT / "staticfiles.json").exists():
        sys.exit(f"There are no static files in {settings.STATIC_ROOT}. Run `prepare` first.")


def when_ready(server: Any) -> None:
    server.log.info("Tercet %s is running", __version__)


def post_worker_init(worker: object) -> None:
    tune_for_serving()
