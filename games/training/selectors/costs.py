"""Where one player's time goes, and how that compares with the site's other players."""

from statistics import median
from typing import NamedTuple

from django.core.cache import caches
from django.db.models import Max, Sum

from accounts.models import User
from games.engine import MISS_PENALTY_MS, Feature
from games.models import Game
from games.training.coach.diagnosis import FEWEST_FINDS, Diagnosis, diagnose

from .evidence import coached, coached_games, searches_in

FEWEST_PEERS = 20
MOST_PEERS = 40
_SITE_GAMES = 20_000
_FINDS_A_PEER = 300
_KEPT_SECONDS = 3600


class Costs(NamedTuple):
    """One figure for each thing that takes a player's time."""

    number: float
    shape: float
    shading: float
    colour: float
    little_in_common: float
    stalls: float
    misses: float

    def times(self, factor: float) -> "Costs":
        return Costs(*(factor * cost for cost in self))


def costs_of(diagnosis: Diagnosis, games: list[Game]) -> Costs:
    """In milliseconds for each find."""
    misses = sum(game.miss_count for game in games) / sum(game.turn for game in games)
    features = [diagnosis.costs[feature].ms for feature in Feature]
    others = [diagnosis.little_in_common_ms, diagnosis.stalls_ms, MISS_PENALTY_MS * misses]
    return Costs(*features, *others)


def pace_ms(diagnosis: Diagnosis) -> float:
    return float(diagnosis.race.searches.ms.mean())


def typical_shares() -> Costs | None:
    """The median real player's costs as shares of their pace, or None with too few players."""
    shares: Costs | None = caches["local"].get_or_set("typical", _typical_shares, _KEPT_SECONDS)
    return shares


def _typical_shares() -> Costs | None:
    peers = _peers()
    if len(peers) < FEWEST_PEERS:
        return None
    shares = []
    for peer in peers:
        games = coached_games(peer, max(_FINDS_A_PEER, FEWEST_FINDS))
        if diagnosis := diagnose(searches_in(games)):
            shares.append(costs_of(diagnosis, games).times(1 / pace_ms(diagnosis)))
    return Costs(*map(median, zip(*shares, strict=True))) if len(shares) >= FEWEST_PEERS else None


def _peers() -> list[User]:
    """Those who played last, among the real players with enough finds in the latest games."""
    real = User.objects.filter(is_active=True).exclude(kind=User.Kind.SIMULATED)
    latest = coached(Game.objects.all()).filter(player__in=real).order_by("-pk")[:_SITE_GAMES]
    totals = Game.objects.filter(pk__in=latest).values("player")
    enough = totals.annotate(turns=Sum("turn"), last=Max("pk")).filter(turns__gte=FEWEST_FINDS)
    return list(real.filter(pk__in=enough.order_by("-last").values("player")[:MOST_PEERS]))
