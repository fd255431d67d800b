import re
from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.admin_actions import ruling
from accounts.admin_base import M, RecordAdmin
from accounts.models import User
from accounts.players import current_player
from config.common.pacing import paced
from games.errors import Refused
from games.models import Game
from games.occasions import OCCASIONS, occasion_of
from games.presenters import wording
from games.presenters.review import present_past_board
from games.selectors.judging import next_held, pace_of
from games.selectors.replay import replay
from games.services import moderation
from games.services.transitions import hold_threshold_ms

# This finds a game's id, or its first eight characters, anywhere in what was typed or pasted.
_GAME_ID = re.compile(r"\b[0-9a-f]{8}(?:(?:-?[0-9a-f]{4}){6})?\b", re.IGNORECASE)


def act_on_each(
    page: RecordAdmin[M],
    request: HttpRequest,
    rows: QuerySet[M],
    act: Callable[[M], object],
    done: str,
) -> None:
    """For an action that asks nothing: act on each row, log it, and say what was refused."""
    changed, reasons = 0, set()
    for row in paced(rows):
        try:
            act(row)
        except Refused as refusal:
            reasons.add(str(refusal))
        else:
            page.log_change(request, row, f"{done}.")
            changed += 1
    messages.info(request, f"{done}: {changed}.")
    for reason in sorted(reasons):
        messages.warning(request, f"Some were left as they were. {reason}")


class OccasionFilter(admin.SimpleListFilter):
    """Django's own filter would read every game to learn its choices."""

    title = parameter_name = "occasion"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(key, key.capitalize()) for key in OCCASIONS]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        return queryset.filter(occasion=self.value()) if self.value() else queryset


@admin.register(Game)
class GameAdmin(RecordAdmin[Game]):
    list_display = ("game", "player", "result", "pace", "flags", "started_at")
    list_filter = ("held", "mode", OccasionFilter, "status", "started_at", "practice", "void")
    list_select_related = ("player",)
    search_fields = ("player__username",)
    search_help_text = "Part of a player's name, a game's id, or a link to a game."
    fields = ("uuid",)
    view_on_site = False
    actions = (
        "delete_selected",
        ruling(moderation.approve, "Approve"),
        ruling(moderation.void, "Void"),
        ruling(moderation.restore, "Restore"),
    )

    @admin.display(ordering="pk")
    def game(self, game: Game) -> str:
        return str(game)

    @admin.display(ordering="score")
    def result(self, game: Game) -> str:
        return wording.result(game)

    @admin.display(description="mean find")
    def pace(self, game: Game) -> str:
        return wording.seconds(game.mean_find_ms)

    def flags(self, game: Game) -> str:
        return ", ".join(flag for flag in ("practice", "held", "void") if getattr(game, flag))

    def has_delete_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return request.user.has_perm("games.delete_game")

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in {"player", "occasion"} or super().lookup_allowed(lookup, value, request)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        matches = Q(player__in=User.objects.filter(username__icontains=term[:100]))
        if found := _GAME_ID.search(term):
            digits = found[0].replace("-", "")
            matches |= Q(uuid__range=(UUID(digits.ljust(32, "0")), UUID(digits.ljust(32, "f"))))
        return queryset.filter(matches), False

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        game: Game = context["original"]
        player, occasion, steps = current_player(request), occasion_of(game), replay(game)
        viewer = player or User()
        if game.is_running and steps:
            # Hints on the board in play spell out one of its sets.
            steps[-1].hints, steps[-1].look = [], ()
        # Or a cheat could hide a game for good, by making a challenge of it.
        can_look = (
            occasion.admins_can_look and not game.is_running and self.has_act_permission(request)
        )
        is_looking = can_look and request.GET.get("cards") == "shown"
        offered = ["approve"] if game.held and not game.void else []
        if not game.is_running:
            offered.append("restore" if game.void else "void")
        context |= self.rulings_context(request, game, offered) | {
            "title": str(game),
            "subtitle": None,
            "game": game,
            "following": next_held(game),
            "boards": [(step, present_past_board(step, game.rules, viewer)) for step in steps],
            "game_title": occasion.names(game).title,
            "reason_to_keep": self.reason_to_keep(game),
            "secret_note": "" if is_looking else occasion.secret(game, player),
            "can_look": can_look,
            "pace": pace_of(game, [step.find.find_ms for step in steps if step.find]),
            "threshold_ms": hold_threshold_ms(game.rules),
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def reason_to_keep(self, subject: Game) -> str:
        return occasion_of(subject).reason_to_keep(subject)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> None:
        moderation.delete_games(queryset)
