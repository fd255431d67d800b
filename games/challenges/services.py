"""Every write to a challenge. A player's lock is always taken before a challenge's."""

from datetime import datetime, timedelta
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext, ngettext

from accounts.locks import locked
from accounts.models import User
from games.engine import Mode
from games.errors import Refused
from games.models import Game
from games.models.game import FREE_PLAY
from games.occasions import OCCASIONS, Deal, free_modes
from games.services.guests import has_moves
from games.services.lifecycle import Consent, new_game, settle, still_playing
from games.services.limits import check_pace

from .models import BY_LINK, Challenge, Entry
from .rivals import rematches_for
from .selectors import entry_of, last_nickname, unseen_answers

CHALLENGES_A_DAY = 50
TABLE_SIZE = 2000
_TO_NONE = Consent()


def can_be_source(game: Game) -> bool:
    return game.is_finished and game.occasion == FREE_PLAY


def check_mode(mode: Mode) -> None:
    if mode not in free_modes():
        message = gettext("%(mode)s cannot be a challenge. Choose another mode.")
        raise Refused(message % {"mode": gettext(mode.name)})


def challenge_from_game(player: User, game_id: UUID, nickname: str = "") -> Challenge:
    """The one challenge on the deal of the player's own game, which is its first entry."""
    with locked(player.pk):
        game = player.games.filter(uuid=game_id).first()
        if game is None or not can_be_source(game):
            raise Refused(gettext("Only a free game that you have finished can be a challenge."))
        if made := Challenge.objects.filter(source=game).first():
            if nickname and player.is_guest:
                _name_guest(player, made, nickname)
            return made
        challenge = _make(player, game.rules, Deal(game.deck, game.seed), nickname, game)
        challenge.entries.create(
            player=player,
            nickname=challenge.nickname,
            game=game,
            started_at=game.started_at,
            had_help=game.practice,
        )
    return challenge


def fresh_challenge(player: User, mode: Mode, nickname: str = "") -> Challenge:
    """A challenge on a deal that nobody has seen, not even its maker."""
    with still_playing(player):
        return _make(player, mode, Deal.fresh(mode), nickname, None)


def rematch(player: User, challenge: Challenge) -> Challenge:
    """The challenge's open rematch, which the first player to ask for one makes."""
    with locked(player.pk):
        # The row's lock keeps two players who ask at once from making one each.
        _lock(challenge)
        offered = rematches_for(player.pk).filter(rematch_of=challenge)
        if made := offered.filter(maker=player).first() or offered.first():
            return made
        made = fresh_challenge(player, challenge.rules, last_nickname(player))
        challenge.rematches.add(made)
    return made


def unlinked_challenge(mode: Mode, until: datetime | None) -> Challenge:
    """A challenge on a fresh deal that no link opens, for another feature to hold."""
    check_mode(mode)
    deal = Deal.fresh(mode)
    return Challenge.objects.create(
        is_by_link=False, mode=mode.key, deck=deal.deck, seed=deal.seed, closed_at=until
    )


def _make(player: User, mode: Mode, deal: Deal, nickname: str, source: Game | None) -> Challenge:
    check_mode(mode)
    message = ngettext(
        "You can make %(count)s challenge a day. Try again tomorrow.",
        "You can make %(count)s challenges a day. Try again tomorrow.",
        CHALLENGES_A_DAY,
    )
    check_pace(player.challenges.all(), CHALLENGES_A_DAY, timedelta(days=1), message)
    return player.challenges.create(
        nickname=nickname if player.is_guest else "",
        source=source,
        mode=mode.key,
        deck=deal.deck,
        seed=deal.seed,
    )


def start_attempt(
    player: User,
    challenge: Challenge,
    nickname: str = "",
    *,
    consent: Consent = _TO_NONE,
    occasion: str = BY_LINK,
) -> Game:
    """Deal the challenge face down, or lead back to the player's running attempt at it.

    A first attempt is never ended for another at the same challenge. A feature that owns the
    challenge names its own `occasion`.
    """
    with locked(player.pk):
        running = player.games.filter(attempt__challenge=challenge, ended_at=None).first()
        if running and not settle(running, timezone.now()):
            is_first = challenge.entries.filter(game=running).exists()
            if is_first or not consent.covers(running):
                return running
        deal = Deal(challenge.deck, challenge.seed)
        game = new_game(
            player, challenge.rules, occasion=OCCASIONS[occasion], deal=deal, consent=consent
        )
        # A refusal here undoes the deal, and the end of the game that it replaced.
        _join(player, challenge, nickname)
        challenge.attempts.create(game=game)
        game.practice = True
        game.save(update_fields=["practice"])
    return game


def _join(player: User, challenge: Challenge, nickname: str) -> None:
    # The row's lock keeps two players from both taking the table's last place.
    check_can_join(_lock(challenge), player)
    entry, _ = challenge.entries.get_or_create(player=player)
    if nickname and player.is_guest and entry.started_at is None:
        _name_guest(player, challenge, nickname)


def _lock(challenge: Challenge) -> Challenge:
    """Hold the challenge's row until the transaction ends, and read it afresh."""
    stored = Challenge.objects.select_for_update(no_key=True).filter(pk=challenge.pk).first()
    if stored is None:
        raise Refused(gettext("There is no challenge at this link."))
    return stored


def _name_guest(guest: User, challenge: Challenge, nickname: str) -> None:
    challenge.entries.filter(player=guest).update(nickname=nickname)
    guest.challenges.filter(pk=challenge.pk).update(nickname=nickname)


def check_can_join(challenge: Challenge, player: User | None) -> None:
    """Raise `Refused` if it takes no attempt from them. A visitor who has never played is None."""
    if not challenge.is_open:
        raise Refused(gettext("This challenge is closed."))
    is_new = entry_of(challenge, player) is None
    if is_new and challenge.entries.filter(is_removed=False).count() >= TABLE_SIZE:
        message = ngettext(
            "This challenge is full: a table holds %(count)s player.",
            "This challenge is full: a table holds %(count)s players.",
            TABLE_SIZE,
        )
        raise Refused(message % {"count": TABLE_SIZE})


def close(challenge: Challenge) -> None:
    """Games that are already dealt can be finished, and go on the table."""
    now = timezone.now()
    Challenge.objects.filter(pk=challenge.pk).exclude(closed_at__lte=now).update(closed_at=now)


def remove_entry(challenge: Challenge, entry_id: int) -> None:
    """The player keeps their game, and gets no second first attempt."""
    challenge.entries.filter(pk=entry_id).update(is_removed=True)


def hand_over(guest: User, member: User) -> None:
    """Of two entries in one challenge, only one stays. The caller holds both locks."""
    for own in member.entries.filter(challenge__entries__player=guest):
        guests = guest.entries.get(challenge=own.challenge_id)
        (own if _replaces(guests, own) else guests).delete()
    guest.entries.update(player=member, nickname="")
    guest.challenges.update(maker=member, nickname="")


def _replaces(guests: Entry, own: Entry) -> bool:
    """The one begun first stays, but a guest's that has no move never replaces one that has."""
    if guests.started_at is None or own.started_at is None:
        return guests.started_at is not None
    loses_moves = _has_moves(own) and not _has_moves(guests)
    return guests.started_at < own.started_at and not loses_moves


def _has_moves(entry: Entry) -> bool:
    return entry.game is not None and has_moves(entry.game)


def forget_maker(player_id: int) -> None:
    """Their challenges stay, for the others who played them."""
    Challenge.objects.filter(maker=player_id).update(maker=None, nickname="")


def mark_answers_seen(maker: User, challenge: Challenge) -> None:
    unseen = unseen_answers(maker).filter(challenge=challenge)
    # Most visits have nothing new, and need not wait to write.
    if unseen.exists():
        unseen.update(is_seen=True)
