"""Marks the views whose POST may wait for the mail server, so that no page queues behind them."""

from collections.abc import Callable
from typing import Any, TypeVar

View = TypeVar("View", bound=Callable[..., Any])

_MARK = "sends_mail"


def mark_as_sending_mail(view: View) -> View:
    setattr(view, _MARK, True)
    return view


def sends_mail(view: Callable[..., Any]) -> bool:
    return hasattr(view, _MARK)
