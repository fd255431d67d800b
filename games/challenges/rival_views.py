"""Two players of a challenge side by side, and a rematch."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.players import current_player
from games.views.starting import answers_refusals

from . import services
from .presenters.comparison import present_comparison
from .rivals import line_with
from .selectors import entry_of, find_challenge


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
