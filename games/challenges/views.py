import re
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.once import once
from accounts.players import current_player, ensure_player
from config.common.addresses import public_url
from config.common.errors import optional_write
from games.challenges.presenters.comparison import present_comparison
from games.challenges.presenters.joining import Joining, present_joining
from games.challenges.presenters.listing import present_listing
from games.challenges.presenters.page import present_challenge
from games.errors import LimitReached, Refused
from games.forms import DEFAULT_MODE, parse
from games.occasions import free_modes
from games.views.access import retry_if_gone
from games.views.starting import answers_refusals, consent_in
from games.views.way_in import way_into

from . import selectors, services
from .forms import EntryForm, FreshForm, NicknameForm, PageForm
from .models import Challenge
from .rivals import line_with
from .selectors import entry_of, find_challenge

_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)


@require_safe
@never_cache
def challenge_list(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context = {
        "listing": present_listing(player, parse(PageForm, request.GET)["page"]),
        "joining": present_joining(player),
        "modes": free_modes(),
    }
    return render(request, "challenges/list.html", context)


@require_POST
@answers_refusals
def from_game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    form, player = parse(NicknameForm, request.POST), current_player(request)
    if player is None or not player.games.filter(uuid=game_id).exists():
        raise Http404(gettext("There is no such game, or it is someone else's."))
    return redirect(services.challenge_from_game(player, game_id, form["nickname"]))


@require_POST
@once
@answers_refusals
def fresh(request: HttpRequest) -> HttpResponse:
    form = parse(FreshForm, request.POST)
    # Ask first, or a visitor who is turned away would be made a guest for nothing.
    services.check_mode(form["mode"])
    player = ensure_player(request)
    return redirect(services.fresh_challenge(player, form["mode"], form["nickname"]))


@require_safe
@never_cache
def challenge_page(request: HttpRequest, challenge_id: UUID) -> HttpResponse:
    if (challenge := selectors.find_challenge(challenge_id)) is None:
        return _unknown(request)
    player, page = current_player(request), parse(PageForm, request.GET)["page"]
    if player and challenge.maker == player:
        with optional_write("mark a challenge's answers as seen"):
            services.mark_answers_seen(player, challenge)
    return _page(request, challenge, present_joining(player), page=page)


@require_POST
@once
@retry_if_gone
@answers_refusals
def play(request: HttpRequest, challenge_id: UUID) -> HttpResponse:
    if (challenge := selectors.find_challenge(challenge_id)) is None:
        return _unknown(request)
    consent, player = consent_in(request, unless_told="ask"), current_player(request)
    nickname, fault = _nickname(request, challenge, player)
    if fault:
        joining = present_joining(player, request.POST.get("nickname", ""), fault)
        return _page(request, challenge, joining, status=400)
    try:
        if player is None:
            services.check_can_join(challenge, None)
        game = services.start_attempt(ensure_player(request), challenge, nickname, consent=consent)
    except LimitReached:
        raise
    except Refused as error:
        note = str(error)
        return _page(request, challenge, present_joining(player, nickname), note=note, status=409)
    return way_into(request, game)


def _nickname(request: HttpRequest, challenge: Challenge, player: User | None) -> tuple[str, str]:
    """The nickname of a guest who is about to join, and what is wrong with it."""
    own = selectors.entry_of(challenge, player)
    is_member = player is not None and not player.is_guest
    if is_member or not challenge.is_open or (own and own.started_at):
        return "", ""
    form = NicknameForm(request.POST)
    if not form.is_valid():
        return "", str(form.errors["nickname"][0])
    nickname = form.cleaned_data["nickname"] or selectors.last_nickname(player)
    return nickname, "" if nickname else gettext("Give a nickname, so that they know who you are.")


@require_POST
def close(request: HttpRequest, challenge_id: UUID) -> HttpResponse:
    challenge = _own_challenge(request, challenge_id)
    services.close(challenge)
    return redirect(challenge)


@require_POST
def remove_entry(request: HttpRequest, challenge_id: UUID) -> HttpResponse:
    challenge, form = _own_challenge(request, challenge_id), parse(EntryForm, request.POST)
    services.remove_entry(challenge, form["entry"])
    query = {"page": form["page"]} if form["page"] > 1 else {}
    return redirect(reverse("challenge", args=[challenge.uuid], query=query))


def mistyped(request: HttpRequest, rest: str) -> HttpResponse:
    """Chats cut links short, and add full stops to them."""
    found = _ID.search(rest)
    challenge = selectors.find_challenge(UUID(found[0])) if found else None
    return redirect(challenge) if challenge else _unknown(request)


def _own_challenge(request: HttpRequest, challenge_id: UUID) -> Challenge:
    if (challenge := selectors.find_challenge(challenge_id)) is None:
        raise Http404(gettext("There is no challenge at this link."))
    if challenge.maker is None or challenge.maker != current_player(request):
        raise PermissionDenied(gettext("Only the maker of a challenge can change it."))
    return challenge


def _page(
    request: HttpRequest,
    challenge: Challenge,
    joining: Joining,
    *,
    page: int = 1,
    note: str = "",
    status: int = 200,
) -> HttpResponse:
    link = public_url(request, challenge.get_absolute_url())
    shown = present_challenge(challenge, current_player(request), joining, link=link, page=page)
    return render(request, "challenges/page.html", {"page": shown, "note": note}, status=status)


def _unknown(request: HttpRequest) -> HttpResponse:
    return render(request, "challenges/unknown.html", {"mode": DEFAULT_MODE}, status=404)


@require_safe
@never_cache
def comparison(request: HttpRequest, challenge_id: UUID, entry_id: int) -> HttpResponse:
    if (challenge := find_challenge(challenge_id)) is None:
        return redirect("challenge", challenge_id)
    own = entry_of(challenge, current_player(request))
    if own is None or own.game is None or own.game.is_running:
        messages.info(request, gettext("Only those who have played can compare their games."))
        return redirect(challenge)
    rival = line_with(challenge, pk=entry_id)
    if rival is None or rival.entry == own:
        messages.info(request, gettext("Choose another player on the table to compare with."))
        return redirect(challenge)
    page = present_comparison(challenge, own.game, rival)
    return render(request, "challenges/comparison.html", {"page": page})


@require_POST
@answers_refusals
def rematch(request: HttpRequest, challenge_id: UUID) -> HttpResponse:
    challenge, player = find_challenge(challenge_id), current_player(request)
    if challenge is None or player is None or entry_of(challenge, player) is None:
        raise Http404(gettext("You have not played this challenge, so it has no rematch."))
    made = services.rematch(player, challenge)
    if made.maker == player:
        note = gettext("Here is your rematch. Play it, and send its link back.")
    else:
        note = gettext("Another player has asked for a rematch too. Here it is.")
    messages.success(request, note)
    return redirect(made)
