from datetime import date

from django.db.models import Q

from games.clubs.models import Club
from games.engine import Mode
from games.models import Period
from games.selectors.leaderboards import Leaderboard


def club_board(club: Club, mode: Mode, period: Period, day: date) -> Leaderboard:
    """It has those who are private on the site, pupils among them, and never the banned."""
    members = club.memberships.active().values("player")
    return Leaderboard.of(mode, period, day, audience=Q(player__in=members))
