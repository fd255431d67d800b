import contextlib
import re
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.commands import makemessages

# The admin and the commands stay English. The rest of these hold no text for players.
_LEFT_OUT = ["admin", "admin*.py", "*_admin.py", "management", "data", "dist", "docs", "tests"]


class _MakeMessages(makemessages.Command):
    """Sorted and with no guesses, so that a catalogue changes only when a sentence does."""

    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]  # noqa: RUF012
    msgattrib_options = [*makemessages.Command.msgattrib_options, "--sort-output"]  # noqa: RUF012


class Command(BaseCommand):
    help = "Bring a checkout's catalogues up to date with its sentences, and compile them."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("languages", nargs="*", help="Codes such as de. The default is all.")

    def handle(self, *args: Any, languages: list[str], **options: Any) -> None:
        folder = Path(settings.LOCALE_PATHS[0])
        checkout = folder.parent.parent
        if not (checkout / "manage.py").exists():
            raise CommandError("Translations are refreshed in a checkout, not an installed Tercet.")
        locales = languages or sorted(path.parent.name for path in folder.glob("*/LC_MESSAGES"))
        with contextlib.chdir(checkout):
            call_command(
                _MakeMessages(),
                locale=locales,
                extensions=["html,py,svg,txt"],
                ignore_patterns=_LEFT_OUT,
                no_location=True,
                no_obsolete=True,
                no_wrap=True,
                verbosity=0,
            )
        for locale in locales:
            _drop_date(folder / locale / "LC_MESSAGES/django.po")
        # From the checkout, it would compile the libraries' catalogues in `.venv` too.
        with contextlib.chdir(folder):
            call_command("compilemessages", locale=locales, verbosity=0)


def _drop_date(catalogue: Path) -> None:
    text = catalogue.read_text(encoding="utf-8")
    catalogue.write_text(re.sub(r'"POT-Creation-Date: .*\n', "", text), encoding="utf-8")
