"""For `gunicorn -c python:config.gunicorn`, behind the proxy in docs/nginx.conf."""

import os

from config.interpreter import tune_for_serving

wsgi_app = "config.wsgi:application"
bind = "127.0.0.1:8000"
# No threads: a claim then goes to whichever worker is free, and never waits behind a slow page.
# Each worker holds a connection, and PostgreSQL allows 100 by default.
workers = min(2 * (os.cpu_count() or 1), 16)
# Time enough to export, or delete, a long history.
timeout = 120
# config.middleware decides which proxy to trust, for every server alike.
forwarded_allow_ips = ""
# Several instances on one machine would share the default socket's path.
control_socket_disable = True


def post_worker_init(worker: object) -> None:
    tune_for_serving()
