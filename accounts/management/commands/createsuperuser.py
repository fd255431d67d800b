"""Django's command would ask for an email address even on a site that sends no mail."""

from typing import Any

from django.conf import settings
from django.contrib.auth.management.commands import createsuperuser


class Command(createsuperuser.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.TERCET_MAIL:
            options["email"] = options["email"] or ""
        super().handle(*args, **options)
