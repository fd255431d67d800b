"""Keeps the secrets that some addresses hold out of every log. docs/nginx.conf has the same list.

They are the key of a card that was printed with it in the path, a club's code, and the links that
confirm an email or reset a password. Whoever read one in a log could use it.
"""

import logging
import re
from typing import Any

# An address may also be quoted in another's query, as in `?next=%2Fjoin%2F...`.
_SECRET = re.compile(
    r"""
    ( (?:/|%2F) (?:card|join|confirm-email|reset(?:/|%2F)key) (?:/|%2F)+
      (?: (?:\?|%3F) code (?:=|%3D) )? )
    (?!not-me/) [\w%+:-]+
    """,
    re.IGNORECASE | re.VERBOSE,
)


def _without_secrets(text: str) -> str:
    return _SECRET.sub(r"\1[hidden]", text)


class RecordWithoutSecrets(logging.LogRecord):
    """For `logging.setLogRecordFactory`, which also reaches the handlers of gunicorn's own logs."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.exc_info:
            # A formatter prints this text in place of making its own from the exception.
            self.exc_text = _without_secrets(logging.Formatter().formatException(self.exc_info))

    def getMessage(self) -> str:
        return _without_secrets(super().getMessage())
