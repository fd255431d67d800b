import re
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.admin_rulings import RulingAdmin, ruling
from accounts.models import User
from accounts.players import current_player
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
# A key with more digits than this could overflow SQLite's integers.
DIGITS_OF_A_KEY = 18
_LOOKUPS = {
    "occasion",
    *(f"{name}__exact" for name in ("held", "mode", "status", "practice", "void")),
    *(f"started_at__{test}" for test in ("gte", "lt", "isnull")),
}


class OccasionFilter(admin.SimpleListFilter):
    """Django's own filter would read every game to learn its choices."""

    title = parameter_name = "occasion"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(key, key.capitalize()) for key in OCCASIONS]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        return queryset.filter(occasion=self.value()) if self.value() else queryset


@admin.register(Game)
class GameAdmin(RulingAdmin[Game]):
    list_display = ("game", "player", "result", "pace", "flags", "started_at")
    list_filter = ("held", "mode", OccasionFilter, "status", "started_at", "practice", "void")
    list_select_related = ("player",)
    search_fields = ("player__username",)
    search_help_text = "Part of a player's name, a game's id, or a link to a game."
    ordering = ("-pk",)
    fields = ("uuid",)
    view_on_site = False
    actions = (
        "delete_selected",
        ruling(
            moderation.approve,
            "Approve",
            outcome=Q(held=False),
            already="Already approved, or never held",
        ),
        ruling(moderation.void, "Void", outcome=Q(void=True), already="Already void"),
        ruling(
            moderation.restore,
            "Restore",
            outcome=Q(void=False),
            already="Already restored, or never void",
        ),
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

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django allows a filter on any column, and one on the deck would spell it out."""
        if lookup == "player":
            return len(value) <= DIGITS_OF_A_KEY
        return lookup in _LOOKUPS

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
            steps[-1].hints.clear()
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
            "secret_note": occasion.secret(game, player),
            "pace": pace_of(game, [step.find.find_ms for step in steps if step.find]),
            "threshold_ms": hold_threshold_ms(game.rules),
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def reason_to_keep(self, subject: Game) -> str:
        return occasion_of(subject).reason_to_keep(subject)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> None:
        moderation.delete_games(queryset)
