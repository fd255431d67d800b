import logging

from django.apps import AppConfig
from django.db.backends.signals import connection_created

from config.hosting.lock_waits import limit_waits_of_connection
from config.hosting.log_secrets import RecordWithoutSecrets


class HostingConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        connection_created.connect(limit_waits_of_connection)
        logging.setLogRecordFactory(RecordWithoutSecrets)
