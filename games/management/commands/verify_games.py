from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from accounts.models import User
from config.common.pacing import paced
from games.models import Game
from games.services import verification


class Command(BaseCommand):
    help = "Replay every game through the engine and check the stored bests. Fails on a mismatch."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--rebuild",
            action="store_true",
            help="first rebuild the bests and summaries, as a new TERCET_TIME_ZONE needs",
        )

    def handle(self, *, rebuild: bool, **options: Any) -> None:
        players = dict(User.objects.values_list("pk", "username"))
        if rebuild:
            for player_id in paced(players):
                verification.rebuild(player_id)
            self.stdout.write(f"Rebuilt the bests of {len(players)} players.")

        games = mismatches = 0
        checks = verification.check_games()
        for uuid, faults in tqdm(checks, total=Game.objects.count(), unit="game", disable=None):
            games += 1
            mismatches += self._report(f"Game {uuid}", faults)
        for player_id, name in players.items():
            mismatches += self._report(f"Player {name}", verification.check_bests(player_id))

        summary = f"Checked {games} games and the bests of {len(players)} players"
        if mismatches:
            raise CommandError(
                f"{summary}. Mismatches: {mismatches}. "
                "--rebuild repairs only bests, summaries and days."
            )
        self.stdout.write(f"{summary}: no mismatch.")

    def _report(self, subject: str, faults: list[str]) -> int:
        for fault in faults:
            self.stdout.write(f"{subject}: {fault.removesuffix('.')}.")
        return len(faults)
