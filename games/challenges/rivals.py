"""Whom a player races, and where they stand. It reads only what the challenge's table shows."""

from typing import NamedTuple
from uuid import UUID

from django.db.models import Case, When
from django.utils.crypto import salted_hmac

from games.models import Game

from .models import Challenge
from .selectors import Line, Tier, lines, table_of


class Place(NamedTuple):
    number: int
    players: int


def rival_of(challenge: Challenge, player_id: int) -> Line | None:
    """The maker, if they have a result and are someone else. Failing that, the best of the rest."""
    others = table_of(challenge).filter(tier__lte=Tier.HELPED.value).exclude(player=player_id)
    maker_first = Case(When(player=challenge.maker_id or 0, then=0), default=1)
    ordered = others.order_by(maker_first, "tier", "game__score", "game__ended_at", "pk")
    return next(iter(lines(ordered[:1])), None)


def line_with(challenge: Challenge, **values: object) -> Line | None:
    return next(iter(lines(table_of(challenge).filter(**values))), None)


def place_of(challenge: Challenge, line: Line) -> Place | None:
    """Among those who have a result."""
    results = table_of(challenge).filter(tier__lte=Tier.HELPED.value)
    keys = list(results.values_list("pk", flat=True))
    return Place(keys.index(line.entry.pk) + 1, len(keys)) if line.entry.pk in keys else None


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
