"""The points that a club's members have earned over a run of its rounds."""

from bisect import bisect_left
from collections import defaultdict
from datetime import date
from operator import attrgetter
from typing import NamedTuple

from games import days
from games.challenges.models import Entry
from games.clubs.models import Club, Round
from games.models import Game

from .clubs import by_name
from .kept import kept
from .rounds import rounds_of

# So the slowest player in three rounds is ahead of the quickest in two.
FOR_FINISHING, FOR_FIRST_PLACE = 10, 4
ROUNDS_TO_FALL_BEHIND = 2


class Standings(NamedTuple):
    """Plain lists of numbers, which are quick to take from the cache."""

    players: list[int]
    """Their keys, by points and then by name. Those who have no game in these rounds come last."""

    entrants: int
    """How many of them have a game."""

    totals: list[int]
    points: list[list[int | None]]
    """For each round, each player's. It is None until their first game is over."""

    behind: list[int]
    """Those who could have finished the latest rounds to close, and finished none. By name."""


class _Played(NamedTuple):
    player: int
    status: str
    finds: int
    is_held: bool
    had_help: bool
    score: int


def rounds_within(club: Club, span: tuple[date, date] | None = None) -> list[Round]:
    """Those that were started on these days, oldest first."""
    first, last = span or (date.min, date.max)
    rounds = rounds_of(club).defer("challenge__deck").reverse()
    return [one for one in rounds if first <= days.day_of(one.challenge.created_at) <= last]


def standings_of(club: Club, rounds: list[Round]) -> Standings:
    name = "standings", [(one.pk, one.challenge.is_open) for one in rounds]
    return kept(club, name, lambda: _count(club, rounds))


def _count(club: Club, rounds: list[Round]) -> Standings:
    games = _first_games(club, rounds)
    earned = {one: _points(one, games[one.challenge_id]) for one in rounds}
    totals: dict[int, int] = defaultdict(int)
    for points in earned.values():
        for player, number in points.items():
            totals[player] += number
    # An organiser counts only once they play.
    members = club.memberships.active()
    onlookers = set(members.filter(is_organiser=True).values_list("player", flat=True)) - {*totals}
    named = [player for player in by_name(members) if player not in onlookers]
    players = sorted(named, key=lambda player: -totals.get(player, -1))
    behind = _behind(club, earned)
    return Standings(
        players=players,
        entrants=sum(player in totals for player in players),
        totals=[totals.get(player, 0) for player in players],
        points=[[points.get(player) for player in players] for points in earned.values()],
        behind=[player for player in named if player in behind],
    )


def _first_games(club: Club, rounds: list[Round]) -> dict[int, list[_Played]]:
    """Those on the rounds' tables that are over, by the key of the challenge."""
    entries = Entry.objects.on_table().played().filter(player__memberships__club=club)
    within = entries.filter(challenge__in=[one.challenge_id for one in rounds])
    columns = ("player", "game__status", "game__turn", "game__held", "had_help", "game__score")
    games = defaultdict(list)
    for challenge, *game in within.values_list("challenge", *columns):
        games[challenge].append(_Played._make(game))
    return games


def _points(round_: Round, games: list[_Played]) -> dict[int, int]:
    """By the player's key. They follow from the round's table, and say no more than it does."""
    if round_.is_relaxed:
        return {game.player: FOR_FINISHING for game in games}
    finished = [game for game in games if game.status == Game.Status.FINISHED and game.finds]
    results = sorted((game.had_help, game.score) for game in finished if not game.is_held)
    points = {game.player: 0 for game in games}
    for game in finished:
        points[game.player] = FOR_FINISHING
        if not game.is_held:
            ahead = bisect_left(results, (game.had_help, game.score)) / max(len(results) - 1, 1)
            points[game.player] += round(FOR_FIRST_PLACE * (1 - ahead))
    return points


def _behind(club: Club, earned: dict[Round, dict[int, int]]) -> set[int]:
    closed = [one for one in earned if not one.challenge.is_open]
    # Homework may close after rounds that were started later.
    closed.sort(key=attrgetter("challenge.closed_at"))
    # A round that nobody finished says nothing about any one member.
    latest = [one for one in closed if any(earned[one].values())][-ROUNDS_TO_FALL_BEHIND:]
    if len(latest) < ROUNDS_TO_FALL_BEHIND:
        return set()
    members = club.memberships.filter(is_organiser=False)
    for one in latest:
        members = members.filter(joined_at__lt=one.challenge.closed_at)
    players = members.values_list("player", flat=True)
    return {player for player in players if not any(earned[one].get(player) for one in latest)}
