"""The short code that lets someone join a club."""

import re
import secrets
import unicodedata

# No character looks like another, and with no vowels a code spells no word.
ALPHABET = "CDFHJKMNPRTWXY34679"
LENGTH = 9
_GROUP = 3
_IN_LINK = re.compile(r"/join/([^/?#\s]+)", re.IGNORECASE)


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def grouped(code: str) -> str:
    """As people see it and read it out."""
    return "-".join(code[start : start + _GROUP] for start in range(0, len(code), _GROUP))


def code_in(typed: str) -> str:
    """The code as it is stored, from any spelling of it or from a whole link."""
    text = unicodedata.normalize("NFKC", typed)
    if link := _IN_LINK.search(text):
        text = link[1]
    return "".join(char for char in text.upper() if char.isalnum())
