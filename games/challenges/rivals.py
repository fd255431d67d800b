"""Whom a player races. It reads only what the challenge's table shows."""

from uuid import UUID

from django.db.models import F, Q, QuerySet
from django.utils.crypto import salted_hmac

from games.models import Game

from .models import Challenge, Entry
from .selectors import Line, Tier, lines, table_of


def results_of(challenge: Challenge) -> QuerySet[Entry]:
    """The top of the table, which has places."""
    return table_of(challenge).filter(Q(tier__lte=Tier.HELPED.value))


def rival_of(challenge: Challenge, player_id: int | None) -> Line | None:
    """The maker, if they have a result and are someone else. Failing that, the best of the rest."""
    others = results_of(challenge)
    if player_id is not None:
        others = others.exclude(player=player_id)
    return _first(others.filter(player=F("challenge__maker"))) or _first(others)


def line_with(challenge: Challenge, **values: object) -> Line | None:
    return _first(table_of(challenge).filter(**values))


def _first(entries: QuerySet[Entry]) -> Line | None:
    return next(iter(lines(entries[:1])), None)


def rematch_id(challenge: Challenge, player_id: int) -> UUID:
    """Always the same, so that asking twice makes one rematch. Only the server can work it out."""
    digest = salted_hmac("rematch", f"{challenge.uuid} {player_id}", algorithm="sha256").digest()
    return UUID(bytes=digest[:16], version=4)


def rematch_offered(challenge: Challenge, line: Line, game: Game) -> Challenge | None:
    """The open rematch that the line's player made, if the game's player is the one they raced."""
    rematch = Challenge.objects.filter(uuid=rematch_id(challenge, line.entry.player_id)).first()
    if rematch is None or not rematch.is_open:
        return None
    their_rival = rival_of(challenge, line.entry.player_id)
    return rematch if their_rival and their_rival.entry.player_id == game.player_id else None
