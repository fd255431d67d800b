"""Reads of a club's rounds and their tables."""

from uuid import UUID

from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet, Sum

from games.challenges.models import Entry
from games.challenges.selectors import Line, Tier, lines, table_of
from games.clubs.models import Club, Membership, Round, RoundQuerySet
from games.models import Game, Miss


class MemberLine(Line):
    """Inside the club, pupils and private players have their names in every sentence."""

    def name_for(self, sentence: str) -> str:
        return self.name


def _rounds() -> RoundQuerySet:
    return Round.objects.select_related("club", "challenge").order_by("-pk")


def rounds_of(club: Club) -> RoundQuerySet:
    """Newest first."""
    return _rounds().filter(club=club)


def open_rounds_of(club: Club) -> QuerySet[Round]:
    return rounds_of(club).open()


def open_rounds_for(player_id: int) -> QuerySet[Round]:
    """Those of all the player's clubs."""
    return _rounds().open().filter(club__memberships__player=player_id)


def find_round(club: Club, round_id: UUID) -> Round | None:
    return rounds_of(club).filter(challenge__uuid=round_id).first()


def round_of(game: Game) -> Round | None:
    """The round that the game was dealt from, for as long as its player is in that club."""
    within = _rounds().filter(club__memberships__player=game.player_id)
    return within.filter(challenge__attempts=game.pk).first()


def round_table(round_: Round) -> QuerySet[Entry]:
    """Its members' first attempts, best first. Filter or slice them for `member_lines`.

    A relaxed round asks nothing before a hint, so there a hint does not cost a place.
    """
    table = table_of(round_.challenge, with_help=Tier.UNAIDED if round_.is_relaxed else Tier.HELPED)
    members = table.filter(player__memberships__club=round_.club_id)
    return members.annotate(pupil_name=F("player__memberships__pupil_name"))


def member_lines(entries: QuerySet[Entry]) -> list[Line]:
    """Under the names that the club uses."""
    return [
        MemberLine(*line)._replace(
            name=vars(line.entry)["pupil_name"] or line.entry.player.username
        )
        for line in lines(entries)
    ]


def line_of(table: QuerySet[Entry], player_id: int) -> Line | None:
    return next(iter(member_lines(table.filter(player=player_id))), None)


def has_entry(round_: Round) -> Exists:
    """For a filter on memberships: whether they are on the round's table."""
    return Exists(round_.challenge.entries.on_table().filter(player=OuterRef("player")))


def _is_awaited(round_: Round) -> Q:
    """Nobody waits for an organiser, or for someone who joined after the round had closed."""
    closed_at = round_.challenge.closed_at
    return Q(is_organiser=False) & (Q(joined_at__lt=closed_at) if closed_at else Q())


def expected_players(round_: Round) -> QuerySet[Membership]:
    """Those who are awaited, and anyone else who has played."""
    return round_.club.memberships.active().filter(_is_awaited(round_) | has_entry(round_))


def absent_from(round_: Round, on_table: list[int]) -> QuerySet[Membership]:
    """It takes the keys of the table's players, which is quicker than reading the table again."""
    members = round_.club.memberships
    awaited = members.filter(_is_awaited(round_)).values_list("player", flat=True)
    return members.active().filter(player__in=set(awaited).difference(on_table))


def trying_again(round_: Round) -> QuerySet[Entry]:
    """The first attempts that were given up by players who are now in another."""
    again = Game.objects.filter(
        player=OuterRef("player"),
        attempt__challenge=round_.challenge_id,
        started_at__isnull=False,
        ended_at=None,
    )
    return round_.challenge.entries.filter(Exists(again), game__status=Game.Status.ABANDONED)


def state_of(round_: Round) -> object:
    """It changes whenever the round's table does, and the database reads no player to give it."""
    kinds = ("game__status", "game__held", "game__void", "had_help", "is_removed")
    entries = round_.challenge.entries.exclude(game=None).values_list(*kinds)
    # Counts would miss two games that swap states, and a find that is judged after time is up.
    finds = Sum("game__turn", filter=Q(game__ended_at__isnull=False))
    sums = entries.annotate(Count("pk"), Sum("player"), finds=finds).order_by(*kinds)
    return list(sums), round_.challenge.is_open, round_.club.revision


def moves_in(games: QuerySet[Game]) -> dict[str, int | None]:
    """It changes with each claim or pause in those games, and as they come and go."""
    return games.aggregate(
        keys=Sum("pk"), finds=Sum("turn"), misses=Sum("miss_count"), paused=Count("paused_at")
    )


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
        attempt__challenge__in=club.rounds.open().values("challenge"),
        started_at__isnull=False,
        ended_at=None,
    )


def latest_replays(round_: Round) -> dict[int, int]:
    """Each player's key, and that of the last game that they began after their first attempt."""
    begun = Game.objects.filter(attempt__challenge=round_.challenge_id, started_at__isnull=False)
    return dict(begun.filter(entry=None).values_list("player").annotate(Max("pk")))


def misses_since_last_find(games: QuerySet[Game]) -> dict[int, int]:
    """By the key of the game."""
    running = Miss.objects.filter(game__in=games)
    return dict(running.filter(turn=F("game__turn")).values_list("game").annotate(Count("pk")))
