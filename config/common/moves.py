"""Marks the views that a player waits for while their clock runs, so that they can go first."""

from collections.abc import Callable
from typing import Any, TypeVar

View = TypeVar("View", bound=Callable[..., Any])

_MARK = "is_move"


def mark_as_move(view: View) -> View:
    setattr(view, _MARK, True)
    return view


def is_move(view: Callable[..., Any]) -> bool:
    return hasattr(view, _MARK)
