"""A catalogue that respells every message in Cyrillic, so that untranslated words stand out."""

import contextlib
import re
import shutil
import subprocess
from pathlib import Path
from string import ascii_lowercase

import allauth
import django
from django.core.management import call_command

CODE = "xx"

_PROJECT = Path(__file__).parent.parent
_LIBRARIES = (
    Path(django.__file__).parent / "conf",
    Path(django.__file__).parent / "contrib/auth",
    Path(allauth.__file__).parent,
)
_HEADER = r"""msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=2; plural=(n != 1);\n"
"""
_CYRILLIC = "".join(chr(ord("\N{CYRILLIC SMALL LETTER A}") + n) for n in range(26))
_LETTERS = str.maketrans(ascii_lowercase + ascii_lowercase.upper(), _CYRILLIC + _CYRILLIC.upper())
# Placeholders, tags, entities and escapes must come through a translation as they are.
_KEPT_OR_LETTER = re.compile(r"(%(?:\(\w+\))?[\d.]*[a-z%]|\{.*?\}|<.*?>|&\w+;|\\.)|[A-Za-z]")


def respell(text):
    return _KEPT_OR_LETTER.sub(lambda found: found[1] or found[0].translate(_LETTERS), text)


def _run(*command, given=None):
    return subprocess.run(
        command, input=given, stdout=subprocess.PIPE, encoding="utf-8", check=True
    ).stdout


def build_catalogue(folder):
    """Extract the messages as a translator would. Returns the folder for LOCALE_PATHS."""
    for name in ("accounts", "config", "games", "templates"):
        shutil.copytree(_PROJECT / name, folder / name, ignore=shutil.ignore_patterns("*.pyc"))
    locale = folder / "locale"
    locale.mkdir()
    with contextlib.chdir(folder):
        call_command("makemessages", locale=[CODE], extensions=["html,py,svg,txt"], verbosity=0)

    ours = locale / CODE / "LC_MESSAGES/django.po"
    theirs = [library / "locale/en/LC_MESSAGES/django.po" for library in _LIBRARIES]
    english = _run("msgen", "-", given=_run("msgcat", "--use-first", ours, *theirs))
    # Drop the header, and join each message's lines into one.
    entries = english.partition("\n\n")[2].replace('"\n"', "")
    respelt = re.sub(
        r'(?m)^(msgstr\S* )(".*")$', lambda found: found[1] + respell(found[2]), entries
    )
    _run("msgfmt", "-o", ours.with_suffix(".mo"), "-", given=f"{_HEADER}\n{respelt}")
    return locale
