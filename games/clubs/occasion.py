"""A round's games are a challenge's, which belongs to a club.

A player who is no longer in the club keeps their games, but these then say nothing of the round.
"""

from typing import NamedTuple

from django.db.models import Sum
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.challenges.occasion import Challenging
from games.challenges.presenters.comparison import present_contest
from games.challenges.presenters.table import place_heading
from games.challenges.selectors import Line, is_first_attempt, place_of
from games.models import Game
from games.occasions import Occasion
from games.parts import Contest, Ending, InPlay, Link, Pace, StartButton, play_button
from games.selectors.results import pace_of

from .models import RELAXED_ROUND, ROUND, Round
from .presenters.round_page import Row, ranked_row
from .presenters.rounds import round_button, round_title
from .selectors.rounds import line_of, member_lines, round_of, round_table

TOP_OF_TABLE = 5


class Standing(NamedTuple):
    club: str
    title: str
    place: str
    back: Link
    rows: list[Row]
    template: str = "clubs/_round_top.html"


class InRound(Challenging):
    key = ROUND

    name = practice_tag = _("Round")
    practice_note = _("Games in a round stay out of your bests and the leaderboards.")
    private_note = _("Only you can see this review, since the game was in a club's round.")
    replace_label = _("End it and play this round")
    irreplaceable_note = _("It is your first attempt at another round. You cannot have it again.")
    secret_note = _("These cards are secret until you have played this round.")

    def rival_pace(self, game: Game) -> Pace | None:
        round_ = round_of(game)
        rival = _rival(member_lines(round_table(round_)[:2]), game) if round_ else None
        return _pace(rival) if rival else None

    def practice_button(self, game: Game) -> StartButton:
        return _play_again(round_of(game), game)

    def ending(self, game: Game, site_url: str) -> Ending:
        if (round_ := round_of(game)) is None:
            return Occasion.ending(self, game, site_url)._replace(
                play_again=_play_again(None, game)
            )
        top = [] if self.is_relaxed else member_lines(round_table(round_)[:TOP_OF_TABLE])
        place, rows = self.standing(round_, top, game)
        is_practice = game.started_at is not None and not is_first_attempt(game)
        remark = gettext("This game was practice. Only your first attempt counts.")
        return Ending(
            play_again=_play_again(round_, game),
            progress=Link(gettext("Boards"), reverse("club_leaderboard", args=[round_.club.uuid])),
            note=remark if is_practice else "",
            contest=_contest(round_, top, game),
            panel=Standing(
                club=round_.club.name,
                title=round_title(round_),
                place=place,
                back=Link(gettext("Back to the round"), round_.get_absolute_url()),
                rows=rows,
            ),
            lead_template="clubs/_round_standing.html",
        )

    def standing(self, round_: Round, top: list[Line], game: Game) -> tuple[str, list[Row]]:
        """Where the player stands, in words and as rows: the `top` of the table, and their own."""
        rows = [ranked_row(number, line, game.player_id) for number, line in enumerate(top, 1)]
        table = round_table(round_)
        own = line_of(table, game.player_id)
        place = place_of(own, table)
        if own and not any(row.is_own for row in rows):
            rows.append(ranked_row(place.number if place else 0, own, game.player_id))
        return place_heading(place), rows


class InRelaxedRound(InRound):
    """Nothing here measures a player, against the clock or against anyone else."""

    key = RELAXED_ROUND
    is_relaxed = True

    name = practice_tag = _("Relaxed round")
    practice_note = _("A relaxed round is just for fun.")

    def is_compared(self, game: Game) -> bool:
        """Hints are free here and make a game quick, so none is held for being too fast."""
        return False

    def in_play(self, game: Game) -> InPlay:
        return InPlay(
            restart=None if is_first_attempt(game) else self.practice_button(game),
            giving_up_warning=gettext("The game ends here. If you are stuck, try a hint first."),
        )

    def standing(self, round_: Round, top: list[Line], game: Game) -> tuple[str, list[Row]]:
        found = round_table(round_).aggregate(sets=Sum("game__turn", default=0))["sets"]
        return ngettext(
            "Together you have found %(count)s set", "Together you have found %(count)s sets", found
        ) % {"count": found}, []


def _play_again(round_: Round | None, game: Game) -> StartButton:
    if round_ and round_.challenge.is_open:
        return round_button(round_, gettext("Play again"))
    return play_button(game.rules)


def _rival(lines: list[Line], game: Game) -> Line | None:
    """The best of the other members."""
    results = (line for line in lines if line.has_result)
    return next((one for one in results if one.entry.player_id != game.player_id), None)


def _pace(rival: Line) -> Pace | None:
    """A pupil is private only to those outside the club. Others chose to be, and show no finds."""
    is_shown = rival.shows_finds or rival.entry.player.is_pupil
    return Pace(rival.name, pace_of(rival.game)) if is_shown else None


def _contest(round_: Round, lines: list[Line], game: Game) -> Contest | None:
    if (rival := _rival(lines, game)) is None:
        return None
    return present_contest(round_.challenge, game, rival)._replace(rival=_pace(rival))
