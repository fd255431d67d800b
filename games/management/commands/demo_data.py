from argparse import ArgumentParser
from random import Random
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.urls import reverse
from tqdm import tqdm

from accounts.signals import StillNeeded
from games.demo import players as demo
from games.demo.clubs import simulated_clubs


class Command(BaseCommand):
    help = "Fill the instance with simulated players and their games, or remove them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=int, default=20)
        parser.add_argument("--games", type=int, default=2000, help="in all, not for each player")
        parser.add_argument(
            "--remove", action="store_true", help="remove every simulated player and their clubs"
        )

    def handle(self, *, players: int, games: int, remove: bool, **options: Any) -> None:
        if players < 1 or games < 0:
            raise CommandError("--players must be 1 or more, and --games 0 or more.")
        call_command("prepare", stdout=self.stdout)
        if remove:
            try:
                removed = demo.remove_players()
            except StillNeeded as refusal:
                raise CommandError(f"Some simulated players were kept. {refusal}") from None
            self.stdout.write(f"Removed {removed} simulated players and their games.")
            return
        with tqdm(total=games, unit="game", disable=not options["verbosity"]) as progress:
            for saved in demo.add_players(players, games, Random()):  # noqa: S311
                progress.update(saved)
        self.stdout.write(f"Added {players} simulated players and {games} games.")
        for club in simulated_clubs().exclude(join_code=""):
            self.stdout.write(f"{club}: join it at {reverse('join', args=[club.join_code])}")
