"""The real settings, with the routes of `probe_urls`."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "tests.hosting.probe_urls"
