"""The names of the backups that `serve` makes by itself. No other file is ever deleted for age."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

KEPT = 7
# The number puts them in order, since the clock may have been wrong when one was made.
_NAME = re.compile(r"automatic-(\d{4,})-(\d{8}-\d{6})\.sqlite3", re.ASCII)
_TIME = "%Y%m%d-%H%M%S"


class DailyBackup(NamedTuple):
    number: int
    made_at: datetime
    file: Path


def folder() -> Path:
    return Path(settings.TERCET_DATA_DIR, "backups")


def newest_first() -> list[DailyBackup]:
    found = []
    for file in folder().glob("automatic-*"):
        if name := _NAME.fullmatch(file.name):
            # A name that holds no real time is somebody else's.
            with suppress(ValueError):
                made_at = datetime.strptime(name[2], _TIME).replace(tzinfo=UTC)
                found.append(DailyBackup(int(name[1]), made_at, file))
    return sorted(found, reverse=True)


def latest() -> DailyBackup | None:
    return next(iter(newest_first()), None)


def next_file() -> Path:
    number = last.number + 1 if (last := latest()) else 1
    return folder() / f"automatic-{number:04}-{timezone.now():{_TIME}}.sqlite3"
