"""A pupil signs in with the words or the QR link on their card."""

from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts.languages import switch_to, switch_to_language_of
from accounts.models import User
from accounts.returning import query_for
from games.clubs.card_words import read_words
from games.clubs.forms.sign_in import WordsForm
from games.clubs.services.cards import card_with_link
from games.clubs.services.sign_in import Locked, sign_in, try_words
from games.errors import Refused

from .access import page_with_form


@never_cache
@sensitive_post_parameters("words")
@page_with_form
def with_words(request: HttpRequest) -> HttpResponse:
    switch_to(request, request.GET.get("language", ""))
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
    return _page(request, "clubs/sign_in.html", status, form=form)


@never_cache
@page_with_form
def with_link(request: HttpRequest, key: str) -> HttpResponse:
    response = _answer_link(request, key)
    # With "no-referrer", a browser would send no origin either, and the CSRF check would fail.
    response.headers["Referrer-Policy"] = "strict-origin"
    response.headers["X-Robots-Tag"] = "noindex, nofollow"
    return response


@require_POST
def not_me(request: HttpRequest) -> HttpResponse:
    """The next pupil is likely of the same class, so the page keeps to the club's language."""
    language = request.user.club_language if isinstance(request.user, User) else ""
    logout(request)
    return redirect(reverse("pupil_sign_in", query={"language": language} if language else None))


def _answer_link(request: HttpRequest, key: str) -> HttpResponse:
    card = card_with_link(key)
    if card is None:
        problem = gettext(
            "This card does not work any more. Use your newest card, or ask your teacher for one."
        )
        return _page(request, "clubs/sign_in.html", 404, form=WordsForm(), problem=problem)
    switch_to_language_of(request, card.membership.player)
    if request.method != "POST":
        return _page(request, "clubs/sign_in_link.html", 200, owner=card.membership)
    try:
        sign_in(request, card)
    except Refused as refusal:
        return _page(request, "clubs/sign_in.html", 403, form=WordsForm(), problem=str(refusal))
    return redirect("home")


def _page(request: HttpRequest, template: str, status: int, **context: object) -> HttpResponse:
    # The site's links would otherwise carry this page's address, and so the card's key.
    ways_back = {"return_query": "", "language_query": query_for(reverse("pupil_sign_in"))}
    return render(request, template, context | ways_back, status=status)
