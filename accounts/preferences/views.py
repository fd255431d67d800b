from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.players import current_player, ensure_player
from accounts.preferences.forms import SettingsForm


@require_http_methods(["GET", "HEAD", "POST"])
def edit_settings(request: HttpRequest) -> HttpResponse:
    is_post = request.method == "POST"
    player = ensure_player(request) if is_post else current_player(request)
    # The form writes even refused values to its instance, which must not then draw the page.
    draft = User.objects.get(pk=player.pk) if player else User(kind=User.Kind.GUEST)
    form = SettingsForm(request.POST if is_post else None, instance=draft)
    if form.is_valid():
        draft.save(update_fields=form.changed_data)
        messages.success(request, _("Settings saved."))
        return redirect("settings")
    return render(request, "account/settings.html", {"form": form})
