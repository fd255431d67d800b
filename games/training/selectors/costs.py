"""What each topic costs the site's typical player."""

from statistics import median

from django.core.cache import caches
from django.db.models import Max, Sum

from accounts.models import User
from games.models import Game
from games.training.coach.diagnosis import FEWEST_FINDS, Diagnosis, diagnose
from games.training.coach.topics import TOPICS, Topic

from .evidence import coached, coached_games, searches_in

FEWEST_PEERS = 20
MOST_PEERS = 40
_SITE_GAMES = 20_000
_FINDS_A_PEER = 300
_KEPT_SECONDS = 3600


def pace_ms(diagnosis: Diagnosis) -> float:
    return float(diagnosis.race.searches.ms.mean())


def typical_shares() -> dict[Topic, float] | None:
    """The median real player's costs as shares of their pace, or None with too few players."""
    shares: dict[Topic, float] | None = caches["local"].get_or_set(
        "typical", _typical_shares, _KEPT_SECONDS
    )
    return shares


def _typical_shares() -> dict[Topic, float] | None:
    peers = _peers()
    if len(peers) < FEWEST_PEERS:
        return None
    histories = (coached_games(peer, _FINDS_A_PEER) for peer in peers)
    found = [one for games in histories if (one := diagnose(searches_in(games)))]
    if len(found) < FEWEST_PEERS:
        return None
    return {topic: median(one.costs[topic].ms / pace_ms(one) for one in found) for topic in TOPICS}


def _peers() -> list[User]:
    """Those who played last, among the real players with enough finds in the latest games."""
    real = User.objects.filter(is_active=True).exclude(kind=User.Kind.SIMULATED)
    latest = coached(Game.objects.all()).filter(player__in=real).order_by("-pk")[:_SITE_GAMES]
    totals = Game.objects.filter(pk__in=latest).values("player")
    enough = totals.annotate(turns=Sum("turn"), last=Max("pk")).filter(turns__gte=FEWEST_FINDS)
    return list(real.filter(pk__in=enough.order_by("-last").values("player")[:MOST_PEERS]))
