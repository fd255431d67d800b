"""The parts that an occasion or a feature hands to the core's pages, which only lay them out."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple, Protocol

from django.urls import reverse
from django.utils.translation import gettext

from games.engine import Mode


class Panel(Protocol):
    """A part of a page that brings its own template, which gets it as `panel`."""

    @property
    def template(self) -> str: ...


class Link(NamedTuple):
    label: str
    url: str


class StartButton(NamedTuple):
    """It posts its fields to start a game, and asks before it ends a running one."""

    label: str
    url: str
    fields: Mapping[str, object] = {}
    template: str = "games/_start_button.html"


def play_button(
    mode: Mode, label: str = "", day: date | None = None, *, relaxed: bool = False
) -> StartButton:
    """It starts the mode on its usual occasion, unless it is `relaxed`."""
    label = label or gettext("Play %(mode)s") % {"mode": gettext(mode.name)}
    fields = {"mode": mode.key, "date": day and str(day), "relaxed": "true" if relaxed else ""}
    return StartButton(label, reverse("new_game"), fields)


class Names(NamedTuple):
    """What a game is called."""

    heading: str
    """Above its board and its review, and on its browser tab."""

    title: str
    """Where it must be told from the player's other games."""

    label: str = ""
    """A word or two that follows the mode's name in a list of games."""


class Pace(NamedTuple):
    label: str
    times: Sequence[int]
    """The clock at each find, as `pace_of` gives it."""


class Rival(NamedTuple):
    """Someone to race. The live split follows their pace in place of the player's best."""

    pace: Pace
    template: str
    """It draws them under the bar, and gets `pace`."""


class HelpQuestion(NamedTuple):
    title: str
    cost: str
    yes: str


class InPlay(NamedTuple):
    """What the page of a running game offers, and warns of."""

    restart: StartButton | None
    """There is none if a slip of the hand could spend an attempt."""

    help_question: HelpQuestion | None = None
    """Asked before a hint or a pause, where one costs something other than being practice."""

    practice_warning: str = ""
    """Anything more that becoming practice costs."""

    giving_up_warning: str = ""
    """Said in place of the mode's own."""

    rival: Rival | None = None


class Contest(NamedTuple):
    """How a game went against another player's."""

    rival: Pace | None
    """Their pace, unless it is private."""

    outcome: str
    is_won: bool


class Ending(NamedTuple):
    """What an ended game's result leads to, and what it says in place of the usual."""

    play_again: Panel
    progress: Link
    """Where the player sees how games like this one have gone."""

    title: str = ""
    note: str = ""
    """Why the game does not count everywhere."""

    contest: Contest | None = None
    """What the result is set against, in place of the player's own best."""

    panel: Panel | None = None
    lead_template: str = ""
    """It gets the panel too, and has the result's main button in place of Play again."""

    lead_shows_finds: bool = False
    """If so, the result has no chart or list of them."""

    other_way: StartButton | None = None
    """Another way to play the same mode."""
