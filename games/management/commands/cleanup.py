from typing import Any

from django.core.management import BaseCommand, call_command

from games.services.guests import remove_gone_guests


class Command(BaseCommand):
    help = "Delete expired sessions, and guests who have not played for as long as a session lasts."

    def handle(self, **options: Any) -> None:
        call_command("clearsessions")
        self.stdout.write(f"Cleared expired sessions. Guests removed: {remove_gone_guests()}.")
