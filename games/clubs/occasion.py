"""A round's games are a challenge's, which belongs to a club.

A player who is no longer in the club keeps their games, but these then say nothing of the round.
"""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.challenges.occasion import Challenging
from games.challenges.presenters.comparison import present_contest
from games.challenges.selectors import Line, is_first_attempt
from games.clubs.selectors.clubs import members_of
from games.models import Game
from games.occasions import Occasion
from games.parts import Contest, Ending, InPlay, Link, Pace, StartButton, play_button
from games.selectors.results import pace_of

from .models import RELAXED_ROUND, ROUND, Round
from .presenters.round_page import Row, present_rows
from .presenters.rounds import round_button, round_title
from .selectors.rounds import round_of, round_table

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

    def ghost(self, game: Game) -> Pace | None:
        round_ = round_of(game)
        rival = _rival(round_table(round_, members_of(round_.club)), game) if round_ else None
        return _pace(rival) if rival else None

    def practice_button(self, game: Game) -> StartButton:
        return _play_again(round_of(game), game)

    def ending(self, game: Game, site_url: str) -> Ending:
        if (round_ := round_of(game)) is None:
            return Occasion.ending(self, game, site_url)._replace(
                play_again=_play_again(None, game)
            )
        lines = round_table(round_, members_of(round_.club))
        rows = [] if self.is_relaxed else present_rows(round_, lines, game.player_id)
        is_practice = game.started_at is not None and not is_first_attempt(game)
        remark = gettext("This game was practice. Only your first attempt counts.")
        return Ending(
            play_again=_play_again(round_, game),
            progress=Link(gettext("Boards"), reverse("club_leaderboard", args=[round_.club.uuid])),
            note=remark if is_practice else "",
            contest=None if self.is_relaxed else _contest(round_, lines, game),
            panel=Standing(
                club=round_.club.name,
                title=round_title(round_),
                place=self.place(lines, game),
                back=Link(gettext("Back to the round"), round_.get_absolute_url()),
                rows=[row for index, row in enumerate(rows) if index < TOP_OF_TABLE or row.is_own],
            ),
            lead_template="clubs/_round_standing.html",
        )

    def place(self, lines: list[Line], game: Game) -> str:
        players = [line.entry.player_id for line in lines if line.has_result]
        if game.player_id not in players:
            return gettext("You are not ranked on the table")
        if len(players) == 1:
            return gettext("Yours is the result to beat")
        place = {"number": players.index(game.player_id) + 1, "players": len(players)}
        return gettext("You are #%(number)s of %(players)s") % place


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

    def place(self, lines: list[Line], game: Game) -> str:
        found = sum(line.game.turn for line in lines)
        return ngettext(
            "Together you have found %(count)s set", "Together you have found %(count)s sets", found
        ) % {"count": found}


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
