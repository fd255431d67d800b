"""Runs today's code, with its real settings, at the moment when a release's folder was left.

Sessions and running games expire, so the folder means what it meant only at that moment.

    python -m tests.upgrade.revisit RELEASE tour|glance|additions|interface FILE    writes a report
    python -m tests.upgrade.revisit RELEASE COMMAND ...                             runs manage.py
"""

import json
import os
import sys
from datetime import datetime
from pathlib import Path

import django
import time_machine

from config import cli
from tests.upgrade.additions import averages_and_levels
from tests.upgrade.interface import describe
from tests.upgrade.tour import Tour


def main():
    story = json.loads((Path(sys.argv.pop(1)) / "story.json").read_text())
    with time_machine.travel(datetime.fromisoformat(story["left_at"]), tick=False) as clock:
        reports = {
            "tour": lambda: Tour(clock, story).in_full(),
            "glance": lambda: Tour(clock, story).at_a_glance(),
            "additions": lambda: averages_and_levels(clock, story),
            "interface": describe,
        }
        if report := reports.get(sys.argv[1]):
            os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
            django.setup()
            Path(sys.argv[2]).write_text(json.dumps(report()))
        else:
            cli.main()


if __name__ == "__main__":
    main()
