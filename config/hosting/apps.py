import logging
from typing import Any

from django.apps import AppConfig
from django.core.signals import request_finished, request_started
from django.db.backends.signals import connection_created
from django.utils import translation

from config.hosting.lock_waits import limit_waits_of_connection
from config.hosting.log_secrets import RecordWithoutSecrets
from config.hosting.proxies import note_origin


def _forget_language(**signal: Any) -> None:
    """Django would leave the request's language on the thread."""
    translation.deactivate()


class HostingConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        connection_created.connect(limit_waits_of_connection)
        request_started.connect(note_origin)
        request_finished.connect(_forget_language)
        logging.setLogRecordFactory(RecordWithoutSecrets)
