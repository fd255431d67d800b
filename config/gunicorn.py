"""For `gunicorn -c python:config.gunicorn`, behind the proxy in docs/nginx.conf."""

import os

from config.interpreter import tune_for_serving

wsgi_app = "config.wsgi:application"
bind = "127.0.0.1:8000"
# Each thread holds a connection, and PostgreSQL allows 100 by default.
workers = min(os.cpu_count() or 1, 8)
# Threads keep one slow request, such as a long export, from holding up a worker's claims.
threads = 4
# Longer than nginx keeps its connections, so that gunicorn never closes one under a request.
keepalive = 75
# config.middleware decides which proxy to trust, for every server alike.
forwarded_allow_ips = ""
# Several instances on one machine would share the default socket's path.
control_socket_disable = True


def post_worker_init(worker: object) -> None:
    tune_for_serving()
