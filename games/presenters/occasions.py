"""What the core's pages say about an occasion."""

from datetime import date
from typing import NamedTuple, Protocol

from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine import Mode
from games.models import Game, Period
from games.models.game import FREE_PLAY
from games.occasions import usual_occasion
from games.selectors.leaderboards import Leaderboard
from games.selectors.pace import best_pace

from . import dates, wording
from .claim_words import words_for
from .pace_chart import Pace


class Panel(Protocol):
    """A part of a page that brings its own template, which gets it as `panel`."""

    @property
    def template(self) -> str: ...


class PlayButton(NamedTuple):
    mode: Mode
    label: str
    day: date | None = None
    template: str = "games/_play_panel.html"


class Link(NamedTuple):
    label: str
    url: str


class HelpQuestion(NamedTuple):
    title: str
    cost: str
    yes: str


class Contest(NamedTuple):
    """How a game went against another player's."""

    rival: Pace | None
    """Their pace, unless it is private."""

    outcome: str
    is_won: bool


class PeriodPicker(NamedTuple):
    periods: tuple[Period, ...]
    current: Period
    template: str = "leaderboards/_periods.html"


class OccasionPresenter:
    """These are the words for free play. Another occasion overrides those that differ."""

    # Translators: A game that is no Daily, drill, challenge or round.
    occasion_name: StrOrPromise = _("Free play")
    practice_note: StrOrPromise = _(
        "This was a practice game. It stays out of your bests and the leaderboards."
    )
    held_note: StrOrPromise = _(
        "This game is held for review: it averaged %(pace)s a find, and games under %(limit)s "
        "are checked. It is kept, and joins your bests and the leaderboards once an admin "
        "approves it."
    )

    def name(self, game: Game) -> str:
        """What heads the game's board, its browser tab and its review."""
        return wording.mode_name(game.rules)

    def label(self, game: Game) -> str:
        """A word or two that follows the mode's name in a list of games."""
        return ""

    def practice_tag(self, game: Game) -> str:
        """The word that marks a game which does not count. Each claim asks, so it reads no rows."""
        return gettext("Drill") if game.rules.is_drill else gettext("Practice")

    # During play

    def restart(self, game: Game) -> Panel | None:
        """The form that Ctrl+Enter sends, if it may end this game without a question."""
        return self.play_again(game)

    def pace_to_beat(self, game: Game) -> list[int]:
        """The clock at each find of the game that the live split races against, if any."""
        return best_pace(game.player_id, game.mode)

    def ghost(self, game: Game) -> Pace | None:
        """A rival who runs beside the progress bar. The live split then races them."""
        return None

    def help_question(self, game: Game) -> HelpQuestion | None:
        """Asked before a hint or a pause, where one costs something other than being practice."""
        return None

    def practice_warning(self, game: Game) -> str:
        """Anything more that a hint or a pause costs."""
        return ""

    def giving_up_warning(self, game: Game) -> str:
        return str(words_for(game.rules).giving_up)

    # Once it has ended

    def title(self, game: Game) -> str:
        return self.name(game)

    def result_title(self, game: Game) -> str:
        ended = dates.moment(game.ended_at) if game.ended_at else ""
        return format_html("{} · {}", self.title(game), ended)

    def headline(self, game: Game) -> str:
        return wording.result(game)

    def contest(self, game: Game) -> Contest | None:
        """What the result is set against, in place of the player's own best."""
        return None

    def play_again(self, game: Game) -> Panel:
        return PlayButton(game.rules, gettext("Play again"))

    def progress_link(self, game: Game) -> Link:
        """Where the player sees how games like this one have gone."""
        return Link(gettext("Stats"), reverse("stats", query={"mode": game.mode}))

    def private_note(self, game: Game) -> str:
        """Why nobody else can open the review of a finished game."""
        if game.player.is_pupil:
            return gettext("Only you can see this review.")
        return gettext("Only you can see this review, since you are private.")

    def result_panel(self, game: Game, site_url: str) -> Panel | None:
        return None

    def secret_note(self, game: Game) -> str:
        """Why a review shows no cards, when the occasion hides them."""
        return gettext("The cards of this game are secret for now.")

    def own_secret_note(self, game: Game) -> str:
        """The same on the result, which only its player sees."""
        return self.secret_note(game)

    # Its leaderboards

    what_ranks = _("Practice, unfinished and voided games do not count.")
    not_ranked = _("Not ranked")

    def board_query(self, board: Leaderboard) -> dict[str, str]:
        """What names the board in an address, beside its mode."""
        return {"period": board.period}

    def board_picker(self, board: Leaderboard) -> Panel:
        return PeriodPicker(usual_occasion(board.mode).periods, board.period)

    def play_for_board(self, board: Leaderboard) -> Panel:
        """The button on an empty board."""
        return PlayButton(board.mode, wording.play_label(board.mode))


_PRESENTERS = {FREE_PLAY: OccasionPresenter()}


def register(key: str, presenter: OccasionPresenter) -> None:
    """Call it from the feature's `AppConfig.ready`, with its occasion's key."""
    _PRESENTERS[key] = presenter


def occasion_names() -> dict[str, str]:
    """By each occasion's key, free play first."""
    return {key: str(presenter.occasion_name) for key, presenter in _PRESENTERS.items()}


def presenter_of(game: Game) -> OccasionPresenter:
    return _PRESENTERS[game.occasion]


def usual_presenter(mode: Mode) -> OccasionPresenter:
    return _PRESENTERS[usual_occasion(mode).key]
