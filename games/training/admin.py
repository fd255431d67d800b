"""Training's records, to look at. They are made by play, and go when their game is deleted."""

from django.contrib import admin
from django.http import HttpRequest

from accounts.admin_base import DIGITS_OF_A_KEY, RecordAdmin
from games.models.fields import write_cards
from games.presenters import wording
from games.training.models import Drill, SlowBoard


@admin.register(Drill)
class DrillAdmin(RecordAdmin[Drill]):
    list_display = (
        *("__str__", "game__player", "feature", "was_named"),
        *("emphasis", "board_size", "retries"),
    )
    list_filter = ("feature",)
    list_select_related = ("game__player",)
    search_fields = ("game__player__username",)
    fields = (
        *("game", "feature", "was_named", "named_gap"),
        *("emphasis", "board_size", "retries", "is_marked"),
    )

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> Drill | None:
        """Django checks the range of an integer key, but not of one that is also a foreign key."""
        if len(object_id) > DIGITS_OF_A_KEY:
            return None
        return super().get_object(request, object_id, from_field)

    @admin.display(description="named by the coach", boolean=True)
    def was_named(self, drill: Drill) -> bool:
        return drill.named_gap is not None

    @admin.display(description="retried boards")
    def retries(self, drill: Drill) -> int:
        return sum(key is not None for key in drill.retried)


@admin.register(SlowBoard)
class SlowBoardAdmin(RecordAdmin[SlowBoard]):
    list_display = ("__str__", "player", "took", "usual", "due_on", "solves", "quick_solves")
    list_filter = ("due_on",)
    list_select_related = ("game", "player")
    search_fields = ("player__username",)
    fields = ("player", "game", "codes", "took", "usual", "due_on", "solves", "quick_solves")

    @admin.display(description="cards")
    def codes(self, board: SlowBoard) -> str:
        return write_cards(board.cards)

    def took(self, board: SlowBoard) -> str:
        return wording.seconds(board.took_ms)

    @admin.display(description="median find of its game")
    def usual(self, board: SlowBoard) -> str:
        return wording.seconds(board.usual_ms)
