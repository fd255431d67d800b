"""Reads of a club's rounds and their tables."""

from uuid import UUID

from django.db.models import Count, F, Max, QuerySet

from games.challenges.models import Entry
from games.challenges.selectors import Line, Tier, lines, table_of
from games.clubs.models import Club, Membership, Round
from games.models import Game, Miss


class MemberLine(Line):
    """Inside the club, pupils and private players have their names in every sentence."""

    def name_for(self, sentence: str) -> str:
        return self.name


def _rounds() -> QuerySet[Round]:
    return Round.objects.select_related("club", "challenge").order_by("-pk")


def rounds_of(club: Club) -> QuerySet[Round]:
    """Newest first."""
    return _rounds().filter(club=club)


def open_rounds_of(club: Club) -> QuerySet[Round]:
    return rounds_of(club).filter(challenge__closed_at=None)


def open_rounds_for(player_id: int) -> QuerySet[Round]:
    """Those of all the player's clubs."""
    return _rounds().filter(club__memberships__player=player_id, challenge__closed_at=None)


def find_round(club: Club, round_id: UUID) -> Round | None:
    return rounds_of(club).filter(challenge__uuid=round_id).first()


def round_of(game: Game) -> Round | None:
    """The round that the game was dealt from, for as long as its player is in that club."""
    within = _rounds().filter(club__memberships__player=game.player_id)
    return within.filter(challenge__attempts=game.pk).first()


def round_table(round_: Round, members: list[Membership]) -> list[Line]:
    """The first attempts of those members, best first, under the names that the club uses."""
    names = {member.player_id: member.name for member in members}
    table: list[Line] = [
        MemberLine(*line)._replace(name=names[line.entry.player_id])
        for line in lines(table_of(round_.challenge))
        if line.entry.player_id in names
    ]
    return _forgiving_help(table) if round_.is_relaxed else table


def _forgiving_help(table: list[Line]) -> list[Line]:
    """A relaxed round asks nothing before a hint, so a hint must not cost a place."""
    results = [line._replace(tier=Tier.UNAIDED) for line in table if line.has_result]
    results.sort(key=lambda line: line.game.score or 0)
    return results + [line for line in table if not line.has_result]


def first_attempts(player_id: int, rounds: list[Round]) -> dict[int, Entry]:
    """The player's begun entries, by the key of their challenge."""
    begun = Entry.objects.filter(player=player_id, started_at__isnull=False).select_related("game")
    entries = begun.filter(challenge__in=[one.challenge_id for one in rounds])
    return {entry.challenge_id: entry for entry in entries}


def count_players(club: Club, rounds: list[Round]) -> dict[int, int]:
    """The size of each table, by the key of its challenge."""
    entries = Entry.objects.on_table().filter(player__memberships__club=club)
    within = entries.filter(challenge__in=[one.challenge_id for one in rounds])
    return dict(within.values_list("challenge").annotate(Count("pk")))


def running_attempts(club: Club) -> QuerySet[Game]:
    """The attempts, first or later, that are being played in any of the club's open rounds."""
    return Game.objects.filter(
        attempt__challenge__round__club=club,
        attempt__challenge__closed_at=None,
        started_at__isnull=False,
        ended_at=None,
    )


def latest_replays(round_: Round) -> dict[int, Game]:
    """The last game that each player began after their first attempt, by the player's key."""
    begun = Game.objects.filter(attempt__challenge=round_.challenge_id, started_at__isnull=False)
    latest = begun.filter(entry=None).values("player").annotate(last=Max("pk")).values("last")
    return {game.player_id: game for game in Game.objects.filter(pk__in=latest)}


def misses_since_last_find(games: QuerySet[Game]) -> dict[int, int]:
    """By the key of the game."""
    running = Miss.objects.filter(game__in=games)
    return dict(running.filter(turn=F("game__turn")).values_list("game").annotate(Count("pk")))
