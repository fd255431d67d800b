"""What a review says around its boards."""

from typing import NamedTuple

from django.utils.html import format_html
from django.utils.translation import gettext

from games.models import Game
from games.occasions import occasion_of
from games.selectors.access import is_shared


class Review(NamedTuple):
    title: str
    byline: str
    secret_note: str
    private_note: str
    link: str


def present_review(game: Game, secret_note: str, link: str) -> Review:
    title = occasion_of(game).names(game).heading
    return Review(title, _byline(game), secret_note, _private_note(game), link)


def _byline(game: Game) -> str:
    player = game.player
    if player.is_guest:
        return gettext("By a guest")
    if player.is_pupil:
        return gettext("By a pupil")
    name = format_html('<bdi translate="no">{}</bdi>', player.username)
    if player.is_listed:
        name = format_html('<a href="{}">{}</a>', player.get_absolute_url(), name)
    return format_html(gettext("By {name}"), name=name)


def _private_note(game: Game) -> str:
    if is_shared(game):
        return ""
    if not game.is_finished:
        return gettext("Only you can see this review, since the game was not finished.")
    if note := occasion_of(game).private_note:
        return str(note)
    if game.player.is_pupil:
        return gettext("Only you can see this review.")
    return gettext("Only you can see this review, since you are private.")
