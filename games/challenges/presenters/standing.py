"""Beside a challenge game's result: where its player stands on the table."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext

from games.challenges.models import Challenge, Entry
from games.challenges.rivals import line_with, results_of
from games.challenges.selectors import Tier, place_of
from games.models import Game
from games.parts import StartButton


class Standing(NamedTuple):
    heading: str
    remarks: list[str]
    url: str
    link_to_send: str
    """Given while nobody else has a result."""

    practise: StartButton | None
    template: str = "challenges/_standing.html"


def attempt_button(challenge: Challenge, label: str) -> StartButton:
    return StartButton(label, reverse("play_challenge", args=[challenge.uuid]))


def present_standing(challenge: Challenge, game: Game, site_url: str) -> Standing:
    entry = challenge.entries.filter(player=game.player_id).first()
    line = line_with(challenge, player=game.player_id)
    results = results_of(challenge)
    place, players = place_of(entry, results) if entry else None, results.count()
    is_spent = entry is not None and entry.started_at is not None
    remarks = []
    if is_spent and entry and entry.game_id != game.pk:
        remarks.append(gettext("This game was practice. Only your first attempt counts."))
    if line is None:
        remarks.append(_why_absent(entry))
    elif line.tier is not Tier.UNAIDED:
        remarks.append(_remark(line.tier))
    if place is None:
        heading = gettext("You are not ranked on the table")
    elif players == 1:
        heading = gettext("Yours is the result to beat")
    else:
        heading = gettext("You are #%(number)s of %(players)s") % {
            "number": place,
            "players": players,
        }
    is_alone = challenge.is_open and place is not None and players == 1
    label = gettext("Practise this deal") if is_spent else gettext("Play")
    return Standing(
        heading=heading,
        remarks=remarks,
        url=challenge.get_absolute_url(),
        link_to_send=site_url.rstrip("/") + challenge.get_absolute_url() if is_alone else "",
        practise=attempt_button(challenge, label) if challenge.is_open else None,
    )


def _why_absent(entry: Entry | None) -> str:
    if entry is None or entry.started_at is None:
        return gettext("You have not seen the cards, so you still have your first attempt.")
    if entry.is_removed:
        return gettext("The maker of this challenge removed your entry.")
    return gettext("An admin voided or deleted your first attempt.")


def _remark(tier: Tier) -> str:
    return {
        Tier.HELPED: gettext("Your entry is marked, since it had a hint or a pause."),
        Tier.HELD: gettext("Your entry is held until an admin has looked at it."),
        Tier.PLAYING: gettext("Your first attempt is still running."),
        Tier.UNFINISHED: gettext("Your entry shows as not finished."),
    }[tier]
