"""How a result stands against its player's best and their recent form."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext

from games.engine import Mode
from games.models import Game
from games.selectors.results import Comparison, is_still_best

from . import wording
from .levels import level_honour

NEWS_LASTS = timedelta(minutes=1)


class OwnRecord(NamedTuple):
    """The defaults suit a game that is not ranked."""

    best_tag: str = ""
    level_tag: str = ""
    is_news: bool = False
    """Whether it won a personal best or a level, only a moment ago."""

    against_best: str = ""
    against_recent: str = ""


def present_own_record(game: Game, comparison: Comparison) -> OwnRecord:
    best = comparison.previous_best
    is_fresh = game.ended_at is not None and timezone.now() - game.ended_at < NEWS_LASTS
    level_tag = level_honour(game, comparison.recent_count)
    return OwnRecord(
        best_tag=_best_tag(game, best, is_fresh=is_fresh) if comparison.is_best else "",
        level_tag=level_tag,
        is_news=is_fresh and (comparison.is_best or bool(level_tag)),
        against_best=_against_best(game, best, is_better=comparison.is_best) if best else "",
        against_recent=_against_recent(comparison, game.rules),
    )


def _best_tag(game: Game, previous: Game | None, *, is_fresh: bool) -> str:
    if previous is None:
        return gettext("Your first personal best")
    if is_fresh:
        return gettext("New personal best")
    if is_still_best(game):
        return gettext("Still your personal best")
    return gettext("A personal best at the time")


def _against_best(game: Game, best: Game, *, is_better: bool) -> str:
    mode = game.rules
    gap_ms = abs((game.time_ms or 0) - (best.time_ms or 0))
    gap = wording.seconds(gap_ms)
    if mode.ranks_by_finds and game.turn != best.turn:
        gap = wording.figure(abs(game.turn - best.turn), mode)
        if is_better:
            sentence = gettext("{gap} more than your old best, {best}.")
        else:
            sentence = gettext("{gap} short of your best, {best}.")
    elif is_better and mode.ranks_by_finds:
        sentence = gettext("You reached your old best, {best}, {gap} sooner.")
    elif is_better:
        sentence = gettext("{gap} faster than your old best, {best}.")
    elif mode.ranks_by_finds or not gap_ms:
        sentence = gettext("Level with your best, {best}.")
    else:
        sentence = gettext("{gap} behind your best, {best}.")
    link = format_html('<a href="{}">{}</a>', best.get_absolute_url(), wording.result(best))
    return format_html(sentence, gap=format_html("<b>{}</b>", gap), best=link)


def _against_recent(comparison: Comparison, mode: Mode) -> str:
    count = comparison.recent_count
    if not count:
        return ""
    if not comparison.gap:
        sentence = ngettext(
            "Level with your previous game (%(mean)s).",
            "Level with the mean of your previous %(count)s games (%(mean)s).",
            count,
        )
    elif mode.ranks_by_finds and comparison.is_better:
        sentence = ngettext(
            "%(gap)s more than your previous game (%(mean)s).",
            "%(gap)s more than the mean of your previous %(count)s games (%(mean)s).",
            count,
        )
    elif mode.ranks_by_finds:
        sentence = ngettext(
            "%(gap)s fewer than your previous game (%(mean)s).",
            "%(gap)s fewer than the mean of your previous %(count)s games (%(mean)s).",
            count,
        )
    elif comparison.is_better:
        sentence = ngettext(
            "%(gap)s faster than your previous game (%(mean)s).",
            "%(gap)s faster than the mean of your previous %(count)s games (%(mean)s).",
            count,
        )
    else:
        sentence = ngettext(
            "%(gap)s slower than your previous game (%(mean)s).",
            "%(gap)s slower than the mean of your previous %(count)s games (%(mean)s).",
            count,
        )
    gap = comparison.gap
    return sentence % {
        "gap": wording.figure(gap, mode) if mode.ranks_by_finds else wording.seconds(gap),
        "mean": wording.figure(comparison.recent_mean, mode),
        "count": count,
    }
