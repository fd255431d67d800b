"""Two games on one deal, side by side."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.translation import gettext

from config.common.names import named
from games.challenges.models import BY_LINK, Challenge
from games.challenges.rivals import line_with, rival_of, unplayed_rematches
from games.challenges.selectors import Line, Tier, challenge_of
from games.engine import Cards, Mode
from games.models import Game
from games.parts import Contest, Link, Pace
from games.presenters import wording
from games.presenters.pace_chart import PaceChart, pace_chart
from games.selectors.results import pace_of, timed_finds

from .table import with_name


class Side(NamedTuple):
    """One player's find."""

    cards: Cards
    took: str
    clock: str
    is_ahead: bool


class Row(NamedTuple):
    number: int
    sides: tuple[Side | None, Side | None]


class SideBySide(NamedTuple):
    name: str
    mode: Mode
    games: tuple[Game, Game]
    rows: Sequence[Row]
    note: str
    offer: Link | None
    template: str = "challenges/_side_by_side.html"


class ComparisonPage(NamedTuple):
    challenge: Challenge
    title: str
    outcome: str
    pace: PaceChart | None
    side_by_side: SideBySide


def pace_shown(line: Line) -> Pace | None:
    return Pace(line.name, pace_of(line.game)) if line.shows_finds else None


def present_contest(challenge: Challenge, game: Game, rival: Line) -> Contest:
    own = line_with(challenge, game=game)
    # Only two results in one part of the table make a winner. Any others are only measured.
    is_match = own is not None and own.has_result and own.tier == rival.tier
    is_better = game.score is not None and game.score < (rival.game.score or 0)
    sentence = _sentence(game, rival, is_match=is_match, is_better=is_better)
    outcome = format_html(
        sentence,
        name=named("{name}", name=rival.name_for(sentence)),
        gap=format_html("<b>{}</b>", _gap(game, rival.game)),
        result=wording.result(rival.game),
    )
    return Contest(pace_shown(rival), outcome, is_won=is_match and is_better)


def _sentence(game: Game, rival: Line, *, is_match: bool, is_better: bool) -> str:
    if not rival.has_result:
        return {
            Tier.HELD: gettext("The game of {name} is held for review."),
            Tier.PLAYING: gettext("{name} is still playing."),
            Tier.UNFINISHED: gettext("{name} did not finish."),
        }[rival.tier]
    if not game.is_finished:
        return gettext("{name} finished, with {result}.")
    if game.score == rival.game.score:
        return gettext("You are level with {name}.")
    if is_match:
        won, lost = gettext("You beat {name} by {gap}!"), gettext("{name} beat you by {gap}.")
        return won if is_better else lost
    if rival.tier is Tier.HELPED:
        ahead = gettext("You were {gap} ahead of {name}, who had help.")
        behind = gettext("You were {gap} behind {name}, who had help.")
    else:
        ahead = gettext("You were {gap} ahead of {name}.")
        behind = gettext("You were {gap} behind {name}.")
    return ahead if is_better else behind


def _gap(game: Game, other: Game) -> str:
    if game.rules.ranks_by_finds and game.turn != other.turn:
        return wording.figure(abs(game.turn - other.turn), game.rules)
    # Times are shown cut off at hundredths, and the gap should be what a player gets from those.
    hundredths = abs((game.time_ms or 0) // 10 - (other.time_ms or 0) // 10)
    return wording.seconds(max(hundredths, 1) * 10)


def present_add_on(game: Game) -> SideBySide | None:
    if game.occasion != BY_LINK:
        return None
    challenge = challenge_of(game)
    rival = rival_of(challenge, game.player_id)
    return _side_by_side(challenge, game, rival) if rival else None


def present_comparison(challenge: Challenge, game: Game, rival: Line) -> ComparisonPage:
    contest = present_contest(challenge, game, rival)
    paces = [Pace(gettext("You"), pace_of(game)), *([contest.rival] if contest.rival else [])]
    return ComparisonPage(
        challenge=challenge,
        title=with_name(gettext("You and %(name)s"), rival.entry.player, rival.entry.nickname),
        outcome=contest.outcome,
        pace=pace_chart(paces, game.rules) if contest.rival else None,
        side_by_side=_side_by_side(challenge, game, rival),
    )


def _side_by_side(challenge: Challenge, game: Game, rival: Line) -> SideBySide:
    if rival.shows_finds:
        note = gettext(
            "The clock includes misses. Once you pick different sets, your boards differ too."
        )
    elif rival.has_result:
        note = gettext("This player is private, so their finds are not shown.")
    else:
        note = gettext("Their finds are shown only with a result.")
    offers = unplayed_rematches(game.player_id).filter(rematch_of=challenge)
    rematch = offers.exclude(maker=game.player_id).first()
    offer = rematch_link(rematch) if rematch else None
    rows = _rows(game, rival.game) if rival.shows_finds else []
    return SideBySide(rival.name, game.rules, (game, rival.game), rows, note, offer)


def rematch_link(rematch: Challenge) -> Link:
    label = with_name(gettext("%(name)s asks you for a rematch"), rematch.maker, rematch.nickname)
    return Link(label, rematch.get_absolute_url())


class _Find(NamedTuple):
    cards: Cards
    find_ms: int
    clock_ms: int


def _rows(game: Game, other: Game) -> list[Row]:
    pairs = enumerate(zip_longest(_finds(game), _finds(other)), 1)
    return [Row(n, (_side(own, theirs), _side(theirs, own))) for n, (own, theirs) in pairs]


def _finds(game: Game) -> list[_Find]:
    timed = zip(timed_finds(game), pace_of(game), strict=False)
    return [_Find(cards, find_ms, clock_ms) for (cards, find_ms), clock_ms in timed]


def _side(find: _Find | None, other: _Find | None) -> Side | None:
    if find is None:
        return None
    is_ahead = other is not None and find.clock_ms < other.clock_ms
    return Side(find.cards, wording.seconds(find.find_ms), wording.clock(find.clock_ms), is_ahead)
