"""Reads of challenges and their tables."""

import re
from enum import IntEnum
from typing import NamedTuple
from uuid import UUID

from django.db.models import Case, Count, F, Q, QuerySet, When
from django.utils.translation import gettext, pgettext

from accounts.models import User
from games.models import Game

from .models import Challenge, Entry


class Tier(IntEnum):
    """The parts of a table, from the top."""

    UNAIDED = 0
    HELPED = 1
    HELD = 2
    PLAYING = 3
    UNFINISHED = 4


class Line(NamedTuple):
    """An entry as others see it."""

    entry: Entry
    game: Game
    name: str
    tier: Tier

    @property
    def has_result(self) -> bool:
        return self.tier <= Tier.HELPED

    @property
    def shows_finds(self) -> bool:
        """A private player shows a result, and nothing of how it came about."""
        return self.has_result and self.entry.player.is_public

    def name_for(self, sentence: str) -> str:
        return name_for(sentence, self.entry.player, self.entry.nickname)


def find_challenge(challenge_id: UUID) -> Challenge | None:
    by_link = Challenge.objects.filter(is_by_link=True)
    return by_link.select_related("maker").filter(uuid=challenge_id).first()


def challenge_of(game: Game) -> Challenge:
    """The challenge at which the game is an attempt."""
    return Challenge.objects.select_related("maker").get(attempts=game.pk)


def entry_of(challenge: Challenge, player: User | None) -> Entry | None:
    if player is None:
        return None
    return challenge.entries.select_related("game").filter(player=player).first()


def is_first_attempt(game: Game) -> bool:
    """Whether it is its player's first attempt, or will be once its cards are turned up."""
    fills = Q(game=game) if game.started_at else Q(started_at=None, challenge__attempts=game.pk)
    return Entry.objects.filter(fills, player=game.player_id).exists()


def has_played(challenge: Challenge, player: User | None) -> bool:
    return player is not None and challenge.entries.filter(player=player).played().exists()


def can_still_play(challenge: Challenge, player: User | None) -> bool:
    """Once it is closed, only a game that was dealt before then can be played."""
    dealt = Game.objects.running().filter(player=player, attempt__challenge=challenge)
    return challenge.is_open or (player is not None and dealt.exists())


def last_nickname(player: User | None) -> str:
    if player is None or not player.is_guest:
        return ""
    for rows in (player.entries.all(), player.challenges.all()):
        if latest := rows.exclude(nickname="").order_by("pk").last():
            return latest.nickname
    return ""


def shown_name(player: User | None, nickname: str) -> str:
    """A guest's name says that it is one, so that it cannot pass for a member's."""
    if player is None or not player.is_active:
        return gettext("Someone")
    if player.is_private:
        return gettext("A private player")
    if not player.is_guest:
        return player.username
    if not nickname:
        return gettext("A guest")
    return gettext("%(nickname)s (guest)") % {"nickname": nickname}


def name_for(sentence: str, player: User | None, nickname: str) -> str:
    """`shown_name` as it stands in a translated sentence: "You beat a private player"."""
    if re.match(r"\W*name\b", sentence):
        return shown_name(player, nickname)
    if player is None or not player.is_active:
        return pgettext("name inside a sentence, in the nominative", "someone")
    if player.is_private:
        return pgettext("name inside a sentence, in the nominative", "a private player")
    if player.is_guest and not nickname:
        return pgettext("name inside a sentence, in the nominative", "a guest")
    return shown_name(player, nickname)


_NO_RESULT = (
    When(game__status=Game.Status.RUNNING, then=Tier.PLAYING.value),
    When(Q(game__status=Game.Status.ABANDONED) | Q(game__turn=0), then=Tier.UNFINISHED.value),
    When(game__held=True, then=Tier.HELD.value),
)


def table_of(challenge: Challenge, *, with_help: Tier = Tier.HELPED) -> QuerySet[Entry]:
    """Its visible entries, best first. Filter or slice them, then hand them to `lines`."""
    tier = Case(*_NO_RESULT, When(had_help=True, then=with_help.value), default=Tier.UNAIDED.value)
    # Only a result orders its tier, so that a place says nothing of a time that is not shown.
    score = Case(When(tier__lte=Tier.HELPED.value, then=F("game__score")), default=None)
    entries = challenge.entries.on_table().select_related("player", "game").defer("game__deck")
    return entries.annotate(tier=tier).order_by("tier", score, "game__ended_at", "pk")


def lines(entries: QuerySet[Entry]) -> list[Line]:
    """Entries from `table_of`, with their names, in one query."""
    return [
        Line(entry, entry.game, shown_name(entry.player, entry.nickname), Tier(vars(entry)["tier"]))
        for entry in entries
        if entry.game
    ]


class Place(NamedTuple):
    number: int
    players: int
    """How many have a result."""


def place_of(line: Line | None, table: QuerySet[Entry]) -> Place | None:
    """Where a line of that `table_of` stands, if it has a result. The database counts."""
    if line is None or not line.has_result:
        return None
    score, ended_at = line.game.score, line.game.ended_at
    wins_a_tie = Q(game__ended_at__lt=ended_at) | Q(game__ended_at=ended_at, pk__lt=line.entry.pk)
    is_better = Q(game__score__lt=score) | Q(wins_a_tie, game__score=score)
    is_ahead = Q(tier__lt=line.tier.value) | Q(is_better, tier=line.tier.value)
    results = table.filter(Q(tier__lte=Tier.HELPED.value))
    counts = results.aggregate(ahead=Count("pk", filter=is_ahead), players=Count("pk"))
    return Place(counts["ahead"] + 1, counts["players"])


def unseen_answers(maker: User) -> QuerySet[Entry]:
    """Others' ended first attempts at the maker's challenges, since the maker last looked."""
    answers = Entry.objects.on_table().played().filter(challenge__maker=maker, is_seen=False)
    return answers.exclude(player=maker)


def running_first_attempts(player: User) -> QuerySet[Game]:
    """Those at a challenge that has a link, newest first."""
    games = Game.objects.filter(entry__player=player, entry__challenge__is_by_link=True)
    return games.filter(ended_at=None).order_by("-created_at")


def challenges_of(player: User) -> QuerySet[Challenge]:
    """Those that they made or joined, newest first."""
    joined = player.entries.filter(challenge__is_by_link=True).values("challenge")
    keys = player.challenges.values("pk").union(joined)
    return Challenge.objects.filter(pk__in=keys).select_related("maker").order_by("-pk")


def count_by_challenge(entries: QuerySet[Entry], challenges: list[Challenge]) -> dict[int, int]:
    within = entries.filter(challenge__in=challenges)
    return dict(within.values_list("challenge").annotate(Count("pk")))
