"""What the core's pages say about a round's games.

A player who is no longer in the club keeps their games, but these then say nothing of the round.
"""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.challenges.presenters.comparison import present_contest
from games.challenges.presenters.occasion import ChallengePresenter, is_first_attempt
from games.challenges.selectors import Line
from games.clubs.models import Round
from games.clubs.selectors.members import members_of
from games.clubs.selectors.rounds import round_of, round_table
from games.models import Game
from games.presenters import wording
from games.presenters.occasions import (
    Contest,
    HelpQuestion,
    Link,
    OccasionPresenter,
    Panel,
    PlayButton,
)
from games.presenters.pace_chart import Pace
from games.presenters.result import LeadPanel
from games.selectors.pace import pace_of

from .round_page import Row, present_rows
from .rounds import play_button, round_title

TOP_OF_TABLE = 5


@dataclass(frozen=True)
class Standing(LeadPanel):
    club: str
    title: str
    place: str
    back: Link
    rows: list[Row]
    template: str = "clubs/_round_top.html"


def _rival(round_: Round, game: Game) -> Line | None:
    """The best of the other members."""
    results = (line for line in round_table(round_, members_of(round_.club)) if line.has_result)
    return next((one for one in results if one.entry.player_id != game.player_id), None)


def _pace(rival: Line) -> Pace | None:
    """A pupil is private only to those outside the club. Others chose to be, and show no finds."""
    is_shown = rival.shows_finds or rival.entry.player.is_pupil
    return Pace(rival.name, pace_of(rival.game)) if is_shown else None


class RoundPresenter(ChallengePresenter):
    occasion_name = _("Round")
    practice_note = _("Games in a round stay out of your bests and the leaderboards.")

    def practice_tag(self, game: Game) -> str:
        return gettext("Round")

    def restart(self, game: Game) -> Panel | None:
        return None if is_first_attempt(game) else self.play_again(game)

    def ghost(self, game: Game) -> Pace | None:
        round_ = round_of(game)
        rival = _rival(round_, game) if round_ else None
        return _pace(rival) if rival else None

    def contest(self, game: Game) -> Contest | None:
        round_ = round_of(game)
        if round_ is None or (rival := _rival(round_, game)) is None:
            return None
        return present_contest(round_.challenge, game, rival)._replace(rival=_pace(rival))

    def play_again(self, game: Game) -> Panel:
        round_ = round_of(game)
        if round_ and round_.challenge.is_open:
            return play_button(round_, gettext("Play again"))
        return PlayButton(game.rules, wording.play_label(game.rules))

    def progress_link(self, game: Game) -> Link:
        if round_ := round_of(game):
            return Link(gettext("Boards"), reverse("club_leaderboard", args=[round_.club.uuid]))
        return OccasionPresenter().progress_link(game)

    def result_panel(self, game: Game, site_url: str) -> Panel | None:
        if (round_ := round_of(game)) is None:
            return None
        is_practice = game.started_at is not None and not is_first_attempt(game)
        remark = gettext("This game was practice. Only your first attempt counts.")
        lines = round_table(round_, members_of(round_.club))
        rows = [] if round_.is_relaxed else present_rows(round_, lines, game.player_id)
        return Standing(
            lead_template="clubs/_round_standing.html",
            note=remark if is_practice else "",
            club=round_.club.name,
            title=round_title(round_),
            place=self._place(lines, game),
            back=Link(gettext("Back to the round"), round_.get_absolute_url()),
            rows=[row for index, row in enumerate(rows) if index < TOP_OF_TABLE or row.is_own],
        )

    def _place(self, lines: list[Line], game: Game) -> str:
        players = [line.entry.player_id for line in lines if line.has_result]
        if game.player_id not in players:
            return gettext("You are not ranked on the table")
        if len(players) == 1:
            return gettext("Yours is the result to beat")
        place = {"number": players.index(game.player_id) + 1, "players": len(players)}
        return gettext("You are #%(number)s of %(players)s") % place

    def private_note(self, game: Game) -> str:
        return gettext("Only you can see this review, since the game was in a club's round.")

    def secret_note(self, game: Game) -> str:
        return gettext("These cards are secret until you have played this round.")


class RelaxedRoundPresenter(RoundPresenter):
    """Nothing here measures a player, against the clock or against anyone else."""

    occasion_name = _("Relaxed round")
    practice_note = _("A relaxed round is just for fun.")

    def practice_tag(self, game: Game) -> str:
        return gettext("Relaxed round")

    def ghost(self, game: Game) -> Pace | None:
        return None

    def help_question(self, game: Game) -> HelpQuestion | None:
        return None

    def giving_up_warning(self, game: Game) -> str:
        return gettext("The game ends here. If you are stuck, try a hint first.")

    def headline(self, game: Game) -> str:
        return gettext("Well done!") if game.is_finished and game.turn else gettext("Good try!")

    def contest(self, game: Game) -> Contest | None:
        return None

    def _place(self, lines: list[Line], game: Game) -> str:
        found = sum(line.game.turn for line in lines)
        return ngettext(
            "Together you have found %(count)s set", "Together you have found %(count)s sets", found
        ) % {"count": found}
