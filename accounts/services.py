"""Changes to an account that are more than saving a form."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction
from django.db.models import Model, QuerySet

from accounts.admin_log import forget_players
from accounts.locks import locked_player
from accounts.models import User
from accounts.signals import (
    Effect,
    StillNeeded,
    deletion_considered,
    player_leaving,
    player_retiring,
)
from accounts.superusers import LAST_SUPERUSER, is_last_superuser, locked_with_superusers, step_down
from config.common.pacing import paced


def log_ruling(admin: User, subjects: Iterable[Model], ruling: str, reason: str) -> None:
    """Record who did what and why, where the admin's History pages show it."""
    LogEntry.objects.log_actions(admin.pk, subjects, CHANGE, f"{ruling}: {reason}")


def may_manage(admin: User, player: User) -> bool:
    """Whoever can set a player's password has that player's rights, so staff need a superuser."""
    return admin.is_superuser or not (player.is_staff or player.is_superuser)


def may_ban_or_delete(admin: User, player: User) -> bool:
    """Never oneself, since a slip in a long selection would lock the admin out."""
    return admin.pk != player.pk and may_manage(admin, player)


def ban(players: QuerySet[User], admin: User, reason: str) -> int:
    """A banned player cannot sign in, and is on no leaderboard. Their games are kept."""
    return _set_active(players, admin, reason, is_active=False)


def unban(players: QuerySet[User], admin: User, reason: str) -> int:
    return _set_active(players, admin, reason, is_active=True)


def _set_active(players: QuerySet[User], admin: User, reason: str, *, is_active: bool) -> int:
    changed = 0
    for player_id in paced(players.exclude(is_active=is_active).values_list("pk", flat=True)):
        with locked_with_superusers(player_id) as player:
            if player is None or player.is_active == is_active:
                continue
            if may_ban_or_delete(admin, player) and not is_last_superuser(player):
                player.is_active = is_active
                player.save(update_fields=["is_active"])
                log_ruling(admin, [player], "Unbanned" if is_active else "Banned", reason)
                changed += 1
    return changed


def effects_of_deleting(player: User) -> list[Effect]:
    answers: Iterable[tuple[object, Any]] = deletion_considered.send(User, player_id=player.pk)
    return [effect for _, effects in answers for effect in effects]


def retire(player: User) -> None:
    """Take away every duty that the player has or, with `StillNeeded`, none of them."""
    with transaction.atomic():
        if not step_down(player):
            raise StillNeeded(LAST_SUPERUSER)
        player_retiring.send(User, player_id=player.pk)


def delete_player(player_id: int) -> None:
    """Remove the player and every row of theirs, or raise `StillNeeded`."""
    player_retiring.send(User, player_id=player_id)
    player_leaving.send(User, player_id=player_id)
    # The lock waits for a claim in flight, whose new rows the cascade would otherwise miss.
    with locked_player(player_id) as player:
        if player:
            # They may have made or joined a club while their games were being deleted.
            player_retiring.send(User, player_id=player_id)
            player.delete()


def delete_together(player_ids: Sequence[int]) -> None:
    """Remove players who have no duties, in one transaction. Together they must have few games."""
    players = User.objects.filter(pk__in=player_ids)
    with transaction.atomic():
        forget_players(list(players.select_for_update(no_key=True).order_by("pk")))
        players.delete()
