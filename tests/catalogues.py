"""Reads catalogues, and makes them afresh from a copy of the source."""

import ast
import gettext
import os
import re
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest
from django.conf import settings
from django.core.management import call_command
from django.test import override_settings

PROJECT = Path(__file__).parent.parent
LOCALE = PROJECT / "config/locale"
TRANSLATED = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
NO_GETTEXT = "The translation tests need GNU gettext. Get it with `apt install gettext`."


class Message(NamedTuple):
    context: str | None
    sources: tuple[str, ...]
    translations: tuple[str, ...]
    is_fuzzy: bool

    @property
    def name(self):
        """Its key in a compiled catalogue."""
        return f"{self.context}\x04{self.sources[0]}" if self.context else self.sources[0]


def path_of(language, locale=LOCALE):
    return locale / language / "LC_MESSAGES/django.po"


def messages_in(path):
    """All but the header, and those that are commented out."""
    messages = []
    for entry in path.read_text(encoding="utf-8").split("\n\n"):
        fields = re.findall(r'(?m)^(msg\S+) (".*"(?:\n".*")*)', entry)
        texts = {name: ast.literal_eval(f"({quoted})") for name, quoted in fields}
        if texts.get("msgid"):
            sources, translations = (
                tuple(text for name, text in texts.items() if name.startswith(kind))
                for kind in ("msgid", "msgstr")
            )
            is_fuzzy = bool(re.search(r"(?m)^#,.*fuzzy", entry))
            messages.append(Message(texts.get("msgctxt"), sources, translations, is_fuzzy))
    return messages


def compiled(path):
    """What Django will read beside this catalogue."""
    with path.with_suffix(".mo").open("rb") as file:
        return gettext.GNUTranslations(file)._catalog


def refresh_in_copy(folder, *languages):
    """Refresh as a translator would. Returns the folder that then holds the catalogues."""
    if not shutil.which("xgettext"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_GETTEXT)
    left_out = shutil.ignore_patterns("*.pyc", "*.mo", "static")
    for name in ("accounts", "config", "games", "templates"):
        shutil.copytree(PROJECT / name, folder / name, ignore=left_out)
    shutil.copy(PROJECT / "manage.py", folder)
    locale = folder / "config/locale"
    with override_settings(LOCALE_PATHS=[locale]):
        call_command("refresh_translations", *languages)
    return locale
