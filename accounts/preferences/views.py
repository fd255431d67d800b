"""The pages for settings and language, and the preview of settings that are not yet saved."""

from copy import copy
from typing import NamedTuple

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts import emails, keys
from accounts.languages import switch_to_language_of
from accounts.models import Preferences, User
from accounts.players import current_player, ensure_player
from accounts.preferences.forms import LanguageForm, SettingsForm, was_shown_to_another
from accounts.preferences.services import save_settings
from accounts.returning import is_on_site


class Preview(NamedTuple):
    names: str
    usual_names: tuple[str, ...]
    shape: str
    card_size: str
    orientation: str
    slots: list[tuple[str, str]]
    """Each card's key with three rows, and with three columns."""

    more_keys: str


def present_preview(chosen: Preferences) -> Preview:
    palette = chosen.palette
    names = dict(zip(("first", "second", "third"), palette.wanted_names, strict=True))
    wide, tall = keys.label(chosen.slot_keys.wide), keys.label(chosen.slot_keys.tall)
    return Preview(
        names=gettext("The game calls them %(first)s, %(second)s and %(third)s.") % names,
        usual_names=palette.usual_names,
        shape=chosen.board_shape,
        card_size=chosen.card_size,
        orientation=chosen.orientation,
        slots=[(wide[i : i + 1], tall[i : i + 1]) for i in range(keys.FIRST_BOARD)],
        more_keys=_more_keys(chosen),
    )


def _more_keys(chosen: Preferences) -> str:
    count = len(chosen.own_keys)
    if not (chosen.card_keys and chosen.has_own_keys) or count >= keys.LARGEST_CLASSIC_BOARD:
        return ""
    words = gettext("Your keys reach card %(count)s. Any more cards get keys that are still free.")
    return words % {"count": count}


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
    game_url = _game_url(request)
    if game_url and "back_to_game" in request.POST:
        return redirect(game_url)
    switch_to_language_of(request, form.instance)
    messages.success(request, _("Settings saved."))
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
