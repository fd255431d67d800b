"""Challenges and their entries. Staff can do what a maker can: close one, or remove an entry."""

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.admin_base import RecordAdmin
from games.admin import act_on_each

from . import services
from .models import Challenge, Entry


@admin.register(Challenge)
class ChallengeAdmin(RecordAdmin[Challenge]):
    list_display = ("__str__", "maker", "nickname", "players", "created_at", "closed_at")
    sortable_by = ("created_at", "closed_at")
    list_filter = ("mode", "is_by_link", "created_at")
    list_select_related = ("maker",)
    search_fields = ("maker__username", "nickname")
    # Admins play too, so the deck and the seed are left out.
    fields = (
        "uuid",
        "maker",
        "nickname",
        "mode",
        "source",
        "rematch_of",
        "is_by_link",
        "created_at",
        "closed_at",
    )
    actions = ("close",)

    def get_view_on_site_url(self, obj: Challenge | None = None) -> str | None:
        return super().get_view_on_site_url(obj) if obj and obj.is_by_link else None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Challenge]:
        return super().get_queryset(request).annotate(players=Count("entries"))

    def players(self, challenge: Challenge) -> int:
        return int(vars(challenge)["players"])

    @admin.action(description="Close", permissions=["act"])
    def close(self, request: HttpRequest, chosen: QuerySet[Challenge]) -> None:
        still_open = chosen.exclude(closed_at__lte=timezone.now())
        act_on_each(self, request, still_open, services.close, "Closed")


@admin.register(Entry)
class EntryAdmin(RecordAdmin[Entry]):
    list_display = ("__str__", "player", "nickname", "game", "had_help", "is_removed")
    sortable_by = ("had_help", "is_removed")
    list_filter = ("had_help", "is_removed")
    list_select_related = ("challenge", "game", "player")
    search_fields = ("player__username", "nickname")
    fields = ("challenge", "player", "nickname", "game", "started_at", "had_help", "is_removed")
    actions = ("remove",)

    @admin.action(description="Remove from the table", permissions=["act"])
    def remove(self, request: HttpRequest, chosen: QuerySet[Entry]) -> None:
        def remove(entry: Entry) -> None:
            services.remove_entry(entry.challenge, entry.pk)

        standing = chosen.filter(is_removed=False)
        act_on_each(self, request, standing, remove, "Removed from the table")
