from copy import copy

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts import emails
from accounts.languages import switch_to_language_of
from accounts.models import User
from accounts.players import current_player, ensure_player
from accounts.preferences.forms import LanguageForm, SettingsForm, was_shown_to_another
from accounts.preferences.preview import present_preview
from accounts.preferences.services import save_settings
from accounts.returning import is_on_site


@require_http_methods(["GET", "HEAD", "POST"])
def edit_settings(request: HttpRequest) -> HttpResponse:
    viewer = current_player(request) or User(kind=User.Kind.GUEST)
    if request.method != "POST":
        return _page(request, SettingsForm(instance=viewer))
    if was_shown_to_another(request.POST, viewer):
        return _not_saved(request)

    player = ensure_player(request)
    # The form writes even refused values to its instance, which must not then draw the page.
    form = SettingsForm(request.POST, instance=copy(player))
    if not form.is_valid():
        return _page(request, form)
    if not save_settings(player.pk, form.changes()):
        return _not_saved(request)
    switch_to_language_of(request, form.instance)
    messages.success(request, _("Settings saved."))
    game_url = _game_url(request)
    return redirect(reverse("settings", query={"next": game_url} if game_url else None))


@require_safe
def preview_settings(request: HttpRequest) -> HttpResponse:
    """What the form's values would look like. Nothing is saved."""
    viewer = current_player(request) or User(kind=User.Kind.GUEST)
    preview = present_preview(SettingsForm(request.GET, instance=copy(viewer)).tried_on())
    return render(request, "account/_settings_preview.html", {"preview": preview})


@require_http_methods(["GET", "HEAD", "POST"])
def choose_language(request: HttpRequest) -> HttpResponse:
    """One press for each language, so that it can be used without reading the one on show."""
    asked = request.POST.get("next") or request.GET.get("next", "")
    way_back = asked if asked.startswith("/") and is_on_site(request, asked) else reverse("home")
    if request.method != "POST":
        return render(request, "account/language.html", {"way_back": way_back})
    form = LanguageForm(request.POST)
    if not form.is_valid():
        raise BadRequest(_("The value of %(name)s is malformed.") % {"name": "language"})
    save_settings(ensure_player(request).pk, form.cleaned_data)
    return redirect(way_back)


def _page(request: HttpRequest, form: SettingsForm) -> HttpResponse:
    preview = present_preview(form.tried_on())
    context = {"form": form, "preview": preview, "game_url": _game_url(request)}
    if settings.TERCET_MAIL and isinstance(request.user, User):
        context["unconfirmed_email"] = emails.unconfirmed(request.user)
    return render(request, "account/settings.html", context)


def _game_url(request: HttpRequest) -> str:
    """The game that `next` names. Any other address is ignored, so no link leads off the site."""
    path = request.POST.get("next") or request.GET.get("next", "")
    try:
        match = resolve(path)
    except Resolver404:
        return ""
    return reverse("game", kwargs=match.kwargs) if match.url_name == "game" else ""


def _not_saved(request: HttpRequest) -> HttpResponse:
    message = _("Your changes were not saved. You signed in or out after you opened this page.")
    messages.error(request, message)
    return redirect("settings")
