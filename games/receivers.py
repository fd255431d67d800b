"""Where games hear of changes to accounts, which cannot import them."""

from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from accounts.players import GUEST_KEY, session_guest
from accounts.signals import player_leaving
from games.models import Game
from games.services.bests import sync_listing
from games.services.guests import adopt_guest
from games.services.moderation import delete_games


@receiver(user_logged_in)
def on_sign_in(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if guest := session_guest(request):
        adopt_guest(guest, user)
        del request.session[GUEST_KEY]


@receiver(post_save, sender=User)
def on_player_saved(instance: User, created: bool, **kwargs: Any) -> None:
    if not created and kwargs["update_fields"] != {"last_login"}:
        sync_listing(instance)


@receiver(player_leaving)
def on_player_leaving(player_id: int, **kwargs: Any) -> None:
    delete_games(Game.objects.filter(player=player_id))
