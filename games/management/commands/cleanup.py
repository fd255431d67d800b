from typing import Any

from django.core.cache import cache
from django.core.management import BaseCommand, call_command

from games.challenges.upkeep import remove_deserted_challenges
from games.clubs.services.rounds import remove_deserted_rounds
from games.clubs.upkeep import remove_deserted_clubs, remove_pupils_without_a_club
from games.services.guests import remove_gone_guests


class Command(BaseCommand):
    help = (
        "Delete expired sessions and rate limits, "
        "guests who have not played for as long as a session lasts, "
        "challenges with no players and no maker or club, clubs with no members, "
        "and pupils with no club."
    )

    def handle(self, **options: Any) -> None:
        call_command("clearsessions")
        cache.delete_expired()  # type: ignore[attr-defined]
        self.stdout.write(f"Cleared expired sessions. Guests removed: {remove_gone_guests()}.")
        if removed := remove_deserted_challenges() + remove_deserted_rounds():
            self.stdout.write(f"Deserted challenges removed: {removed}.")
        if removed := remove_deserted_clubs():
            self.stdout.write(f"Deserted clubs removed: {removed}.")
        if removed := remove_pupils_without_a_club():
            self.stdout.write(f"Pupils without a club removed: {removed}.")
