"""The page behind a challenge's link."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext

from accounts.models import User
from games.challenges import selectors
from games.challenges.models import Challenge, Entry
from games.challenges.rivals import rival_of
from games.parts import Link
from games.presenters import wording

from .joining import Joining
from .table import EntryTable, present_table, with_name


class Target(NamedTuple):
    label: str
    result: str
    holder: str
    rival_note: str
    """Names the viewer's rival, if that is not the holder."""


@dataclass(frozen=True)
class ChallengePage:
    challenge: Challenge
    title: str
    preview_title: str
    summary: str
    link: str
    target: Target | None
    face_down: range
    standing: str
    """What became of the viewer's first attempt, where the table does not say."""

    own_game: Link | None
    play_label: str
    """It is empty while there is nothing to start."""

    joining: Joining | None
    """It is None once the viewer's first attempt is spent."""

    is_maker: bool
    is_playing: bool
    offers_rematch: bool
    table: EntryTable

    @property
    def leads_to_sharing(self) -> bool:
        """Share is the main button once its maker has played, until somebody answers."""
        return self.is_maker and not (self.joining or self.is_playing or self.offers_rematch)

    @property
    def leads_to_own_game(self) -> bool:
        """Whether a closed challenge has nothing better to offer than a free game."""
        return not (self.is_playing or self.offers_rematch)


def present_challenge(
    challenge: Challenge, viewer: User | None, joining: Joining, *, link: str, page: int
) -> ChallengePage:
    own = selectors.entry_of(challenge, viewer)
    is_spent = own is not None and own.started_at is not None
    is_playing = bool(own and own.game and own.game.is_running)
    is_maker = viewer is not None and challenge.maker == viewer
    target = _target(challenge, viewer)
    invitation = with_name(
        gettext("%(name)s challenges you to %(mode)s"),
        challenge.maker,
        challenge.nickname,
        mode=wording.mode_name(challenge.rules),
    )
    play_label = gettext("Practise this deal") if is_spent else gettext("Start")
    is_invited = challenge.is_open and not (is_maker or is_spent)
    return ChallengePage(
        challenge=challenge,
        title=invitation if is_invited else title_of(challenge, viewer),
        preview_title=invitation if challenge.is_open else title_of(challenge, None),
        summary=_summary(challenge, target),
        link=link,
        target=target,
        face_down=range(challenge.rules.board_size),
        standing=_standing(own) if own and is_spent else "",
        own_game=_own_game(own),
        play_label=play_label if challenge.is_open and not is_playing else "",
        joining=None if is_spent else joining,
        is_maker=is_maker,
        is_playing=is_playing,
        offers_rematch=is_spent and not is_playing and _has_others(challenge, viewer),
        table=present_table(
            challenge, viewer, own, page, links=selectors.has_played(challenge, viewer)
        ),
    )


def title_of(challenge: Challenge, viewer: User | None) -> str:
    words = {"mode": wording.mode_name(challenge.rules)}
    if challenge.maker is None or not challenge.maker.is_active:
        return gettext("%(mode)s challenge") % words
    if challenge.maker == viewer:
        return gettext("Your %(mode)s challenge") % words
    # Translators: The name may be "a guest", in the nominative.
    title = gettext("%(mode)s challenge from %(name)s")
    return with_name(title, challenge.maker, challenge.nickname, **words)


def _target(challenge: Challenge, viewer: User | None) -> Target | None:
    by_finds = challenge.rules.ranks_by_finds
    label = gettext("Score to beat") if by_finds else gettext("Time to beat")
    for leader in selectors.lines(selectors.table_of(challenge)[:1]):
        if leader.has_result:
            note = _rival_note(challenge, viewer, leader)
            return Target(label, wording.result(leader.game), leader.name, note)
    return None


def _rival_note(challenge: Challenge, viewer: User | None, leader: selectors.Line) -> str:
    rival = rival_of(challenge, viewer.pk if viewer else None)
    if rival is None or rival.entry == leader.entry:
        return ""
    note = gettext("Your rival is %(name)s, with %(result)s.")
    result = wording.result(rival.game)
    return with_name(note, rival.entry.player, rival.entry.nickname, result=result)


def _summary(challenge: Challenge, target: Target | None) -> str:
    if not challenge.is_open:
        return gettext("This challenge is closed.")
    if target is None:
        return gettext("Everyone gets the same cards. Can you be first? You need no account.")
    sentence = gettext("Can you beat %(result)s with the same cards? You need no account.")
    return sentence % {"result": target.result}


def _standing(own: Entry) -> str:
    if own.is_removed:
        return gettext("The maker of this challenge took your entry off the table.")
    if own.game is None:
        return gettext("Your first attempt was deleted, so it is not on the table.")
    if own.game.void:
        return gettext("An admin voided your first attempt, so it is not on the table.")
    if own.game.held:
        return gettext("Your result shows once an admin has checked it.")
    return ""


def _own_game(own: Entry | None) -> Link | None:
    if own is None or own.game is None:
        return None
    label = gettext("Resume your game") if own.game.is_running else gettext("Your result")
    return Link(label, own.game.get_absolute_url())


def _has_others(challenge: Challenge, viewer: User | None) -> bool:
    return selectors.table_of(challenge).exclude(player=viewer).exists()
