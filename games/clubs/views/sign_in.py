"""A pupil signs in with the words or the QR link on their card."""

from django.conf import settings
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from accounts import handover
from accounts.languages import switch_to, switch_to_language_of
from accounts.models import User
from accounts.returning import query_for
from config.common.requests import HtmxRequest
from games.clubs.card_words import read_words
from games.clubs.forms import WordsForm
from games.clubs.services.cards import card_with_link
from games.clubs.services.sign_in import Locked, sign_in, try_words, why_signed_out
from games.errors import Refused

from .access import page_with_form

# This names no path. With "no-referrer", a form would send no origin, and fail the CSRF check.
_REFERRER_POLICY = "strict-origin"


@never_cache
@sensitive_post_parameters("words", "key")
@page_with_form
def with_card(request: HtmxRequest) -> HttpResponse:
    """A POST signs in by `words` or by `key`. With `ask`, a key only says whose card it is."""
    switch_to(request, request.GET.get("language", ""))
    if "key" in request.POST:
        return _answer_key(request, request.POST["key"], ask="ask" in request.POST)
    return _answer_words(request)


@require_safe
def in_language(request: HttpRequest, language: str) -> HttpResponse:
    """The address on a card, which is short enough for a child to type."""
    codes = {code[:2]: code for code, _ in settings.LANGUAGES}
    return redirect(reverse("pupil_sign_in", query={"language": codes.get(language, "")}))


@never_cache
@page_with_form
def with_key_in_path(request: HtmxRequest, key: str) -> HttpResponse:
    """Cards were once printed with this link, and a card works until it is replaced."""
    response = _answer_key(request, key, ask=request.method != "POST")
    response.headers["Referrer-Policy"] = _REFERRER_POLICY
    response.headers["X-Robots-Tag"] = "noindex, nofollow"
    return response


@require_POST
def not_me(request: HttpRequest) -> HttpResponse:
    """The next pupil is likely of the same class, so the page keeps to the club's language."""
    language = request.user.club_language if isinstance(request.user, User) else ""
    logout(request)
    return redirect(reverse("pupil_sign_in", query={"language": language} if language else None))


def _answer_words(request: HtmxRequest) -> HttpResponse:
    form = WordsForm(request.POST if request.method == "POST" else None)
    status = 200
    if form.is_valid():
        try:
            sign_in(request, try_words(request, read_words(form.cleaned_data["words"])))
        except Refused as refusal:
            form.add_error("words", str(refusal))
            status = 429 if isinstance(refusal, Locked) else 200
        else:
            return redirect("home")
    return _page(request, "clubs/sign_in.html", status, form=form, problem=why_signed_out(request))


def _answer_key(request: HtmxRequest, key: str, *, ask: bool) -> HttpResponse:
    card = card_with_link(key)
    if card is None:
        problem = gettext(
            "This card does not work any more. Use your newest card, or ask your teacher for one."
        )
        # htmx shows no page that comes with an error's status.
        status = 200 if request.htmx else 404
        return _page(request, "clubs/sign_in.html", status, form=WordsForm(), problem=problem)
    switch_to_language_of(request, card.membership.player)
    if ask:
        return _page(request, "clubs/sign_in_link.html", 200, owner=card.membership, key=key)
    try:
        sign_in(request, card)
    except Refused as refusal:
        return _page(request, "clubs/sign_in.html", 403, form=WordsForm(), problem=str(refusal))
    return redirect("home")


def _page(request: HttpRequest, template: str, status: int, **context: object) -> HttpResponse:
    if why_signed_out(request):
        # Every page has said so, to lead the child here. The next person need not hear it.
        handover.note(request)
    # The site's links would otherwise carry this page's address, which may hold the card's key.
    ways_back = {"return_query": "", "language_query": query_for(reverse("pupil_sign_in"))}
    context |= ways_back | {"referrer_policy": _REFERRER_POLICY}
    return render(request, template, context, status=status)
