"""How far a visitor has come. It is in their session, so the course needs no account or guest."""

from django.http import HttpRequest

_KEY = "course"
_EXAMPLES_KEY = "examples"

Place = dict[str, int]
"""By lesson, how many of its boards are done."""


def place_of(request: HttpRequest) -> Place:
    return dict(request.session.get(_KEY, {}))


def note_board_done(request: HttpRequest, lesson: str, number: int) -> None:
    """Playing a board again takes nothing away."""
    place = place_of(request)
    request.session[_KEY] = place | {lesson: max(number, place.get(lesson, 0))}


def examples_seen(request: HttpRequest) -> list[str]:
    """The keys of their modes."""
    return list(request.session.get(_EXAMPLES_KEY, []))


def note_example_seen(request: HttpRequest, key: str) -> None:
    request.session[_EXAMPLES_KEY] = sorted({*examples_seen(request), key})
