from copy import copy

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.players import current_player, ensure_player
from accounts.preferences.forms import SettingsForm, was_shown_to_another
from accounts.preferences.services import save_settings


@require_http_methods(["GET", "HEAD", "POST"])
def edit_settings(request: HttpRequest) -> HttpResponse:
    viewer = current_player(request) or User(kind=User.Kind.GUEST)
    if request.method != "POST":
        return render(request, "account/settings.html", {"form": SettingsForm(instance=viewer)})
    if was_shown_to_another(request.POST, viewer):
        return _not_saved(request)

    player = ensure_player(request)
    # The form writes even refused values to its instance, which must not then draw the page.
    form = SettingsForm(request.POST, instance=copy(player))
    if not form.is_valid():
        return render(request, "account/settings.html", {"form": form})
    if not save_settings(player.pk, form.changes()):
        return _not_saved(request)
    messages.success(request, _("Settings saved."))
    return redirect("settings")


def _not_saved(request: HttpRequest) -> HttpResponse:
    message = _("Your changes were not saved. You signed in or out after you opened this page.")
    messages.error(request, message)
    return redirect("settings")
