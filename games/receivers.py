"""Where games hear of changes to accounts, which cannot import them."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext

from accounts.languages import switch_to_language_of
from accounts.models import User
from accounts.players import browser_guest, forget_guest
from accounts.preferences.services import keep_guests_language, loses_preferences
from accounts.signals import player_leaving
from games.models import Game
from games.services.bests import sync_listing
from games.services.guests import Clash, adopt_guest
from games.services.moderation import delete_games


@receiver(user_logged_in)
def on_sign_in(request: HttpRequest, user: User, **kwargs: Any) -> None:
    notes = []
    if guest := browser_guest(request):
        keep_guests_language(guest, user)
        switch_to_language_of(request, user)
        notes = [note for clash in adopt_guest(guest, user) if (note := _clash_note(clash))]
        if loses_preferences(guest, user):
            notes.append(gettext("You now have your account's own settings, not the guest's."))
    forget_guest(request)
    for note in notes:
        # A sign-in from code may have a request that cannot carry messages.
        messages.info(request, note, fail_silently=True)


def _clash_note(clash: Clash) -> str | None:
    if clash.guests_game_ended:
        linked = clash.kept
        sentence = gettext(
            "You already had a {mode} game in progress, so the new one was dropped. "
            '<a href="{url}">Go on with your game</a>.'
        )
    elif clash.is_loss:
        linked = clash.ended
        sentence = gettext(
            "Your account had another {mode} game in progress. "
            '<a href="{url}">That game</a> has ended, and the one in this browser goes on.'
        )
    else:
        return None
    return format_html(sentence, mode=gettext(linked.rules.name), url=linked.get_absolute_url())


@receiver(post_save, sender=User)
def on_player_saved(instance: User, created: bool, **kwargs: Any) -> None:
    if not created and kwargs["update_fields"] != {"last_login"}:
        sync_listing(instance)


@receiver(player_leaving)
def on_player_leaving(player_id: int, **kwargs: Any) -> None:
    delete_games(Game.objects.filter(player=player_id))
