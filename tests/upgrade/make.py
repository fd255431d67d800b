"""Records a release: a data folder that it made, its backup, what it showed, and its interface.

From the project's root, with the packages that the release needs installed:

    git worktree add /tmp/release COMMIT
    .venv/bin/python -m tests.upgrade.make /tmp/release tests/upgrade/releases/format-N

The tests pick up every folder in `releases`. Never make one again to get a test to pass: it
stands for what people have on their disks.
"""

import json
import os
import shutil
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path

import django
import time_machine
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from tests.upgrade.interface import describe
from tests.upgrade.story import BEGINS, play_out
from tests.upgrade.tour import Tour


def _use_release(checkout, data_folder):
    for name in [name for name in os.environ if name.startswith(("TERCET_", "DATABASE_URL"))]:
        del os.environ[name]
    os.environ.update(TERCET_DATA_DIR=data_folder, DJANGO_SETTINGS_MODULE="config.settings")
    sys.path.insert(0, str(checkout))
    django.setup()
    if not Path(sys.modules["games"].__file__).is_relative_to(checkout):
        sys.exit(f"{checkout} is no checkout of Tercet.")


def _write(path, value):
    path.write_text(json.dumps(value, indent=1) + "\n")


def main():
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkout", type=Path)
    parser.add_argument("target", type=Path)
    arguments = parser.parse_args()
    target = arguments.target

    with tempfile.TemporaryDirectory() as data, time_machine.travel(BEGINS, tick=False) as clock:
        _use_release(arguments.checkout.resolve(), data)
        (target / "data").mkdir(parents=True)
        call_command("prepare")
        story = play_out(clock) | {"left_at": timezone.now().isoformat()}
        _write(target / "story.json", story)

        call_command("backup", target / "backup.sqlite3")
        # Closing folds the write-ahead log into the file, as stopping the server does.
        connection.close()
        for name in ("tercet.sqlite3", "secret-key"):
            shutil.copyfile(Path(data) / name, target / "data" / name)

        _write(target / "shown.json", Tour(clock, story).in_full())
        _write(target / "interface.json", describe())
        call_command("verify_games")


if __name__ == "__main__":
    main()
