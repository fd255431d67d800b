"""A catalogue that respells every message in Cyrillic, so that untranslated words stand out."""

import json
import re
import subprocess
from pathlib import Path
from string import ascii_lowercase

import allauth
import django

from tests.catalogues import TRANSLATED, messages_in, path_of, refresh_in_copy

CODE = "xx"

_LIBRARIES = (
    Path(django.__file__).parent / "conf",
    Path(django.__file__).parent / "contrib/auth",
    Path(django.__file__).parent / "contrib/humanize",
    Path(allauth.__file__).parent,
)
_HEADER = r"""msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=2; plural=(n != 1);\n"
"""
_FORMAL = re.compile(r"\b(Sie|Ihre?[mnrs]?|Ihnen|usted)\b")
_CYRILLIC = "".join(chr(ord("\N{CYRILLIC SMALL LETTER A}") + n) for n in range(26))
_LETTERS = str.maketrans(ascii_lowercase + ascii_lowercase.upper(), _CYRILLIC + _CYRILLIC.upper())
# Placeholders, tags and entities must come through a translation as they are.
_KEPT_OR_LETTER = re.compile(r"(%(?:\(\w+\))?[\d.]*[a-z%]|\{.*?\}|<.*?>|&\w+;)|[A-Za-z]")


def respell(text):
    return _KEPT_OR_LETTER.sub(lambda found: found[1] or found[0].translate(_LETTERS), text)


def _fit_for_players(library):
    """Its messages that every language has, and that its German does not say with "Sie"."""
    found = [
        {
            message.name: message
            for message in messages_in(path_of(language, library / "locale"))
            if all(message.translations)
            and not message.is_fuzzy
            and not _FORMAL.search(" ".join(message.translations))
        }
        for language in TRANSLATED
    ]
    return [message for name, message in found[0].items() if all(name in one for one in found)]


def _entry(message):
    fields = {"msgctxt": message.context} if message.context else {}
    fields |= zip(("msgid", "msgid_plural"), message.sources, strict=False)
    forms = ("msgstr[0]", "msgstr[1]") if len(message.sources) > 1 else ("msgstr",)
    fields |= zip(forms, map(respell, message.sources), strict=True)
    return "\n".join(
        f"{name} {json.dumps(text, ensure_ascii=False)}" for name, text in fields.items()
    )


def build_catalogue(folder):
    """Returns the folder for LOCALE_PATHS.

    A library's message that a real language lacks is left out, so that it shows in English.
    """
    locale = refresh_in_copy(folder, CODE)
    ours = path_of(CODE, locale)
    theirs = [message for library in _LIBRARIES for message in _fit_for_players(library)]
    messages = {message.name: message for message in theirs + messages_in(ours)}
    ours.write_text("\n\n".join([_HEADER, *map(_entry, messages.values()), ""]), encoding="utf-8")
    subprocess.run(["msgfmt", "-o", ours.with_suffix(".mo"), ours], check=True)
    return locale
